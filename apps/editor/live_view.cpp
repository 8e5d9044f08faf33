#include "editor/live_view.hpp"

#include <chrono>
#include <cstdlib>

#include "editor/threaded_view.hpp"

namespace berm::editor {
namespace {

/// Draws each of the window's frames, in the window's own context.
class DirectView final : public LiveView {
 public:
  DirectView(Viewport viewport, Messages& messages, std::function<void()> wake)
      : viewport_(std::move(viewport)), messages_(messages), wake_(std::move(wake)) {}

  void aim(const ViewSettings& view) override {
    if (std::exchange(view_, view) != view) wake_();
  }

  void show(Snapshot ground) override { viewport_.show(std::move(ground)); }

  std::optional<Frame> take() override {
    if (!view_) return std::nullopt;
    ViewSettings view = *view_;
    const double start = seconds_now();
    // After a wait for events, the last frame says nothing of how fast they come.
    const Result<bool> has_changed =
        viewport_.update(view, std::min(start - std::exchange(last_start_, start), 0.1));
    if (std::exchange(drawn_, view) != view || (has_changed && *has_changed)) changed_at_ = start;
    view.is_draft = view.is_draft || start < changed_at_ + still_seconds;
    const bool is_drawn =
        messages_.succeeded(has_changed) && messages_.succeeded(viewport_.draw_into(0, view));

    (view.is_draft ? figures_.draft_seconds : figures_.finished_seconds) = seconds_now() - start;
    figures_.is_software = viewport_.is_software();
    figures_.is_animated = viewport_.is_animated();
    figures_.is_settled = viewport_.is_settled() && !view.is_draft;
    figures_.stream = viewport_.figures();
    if (!is_drawn) return std::nullopt;
    if (!figures_.is_settled) wake_();
    return Frame{std::nullopt, view};
  }

  Figures figures() const override { return figures_; }

 private:
  /// How long all must be still before pictures have more than one sample a pixel.
  static constexpr double still_seconds = 0.2;

  static double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  Viewport viewport_;
  Messages& messages_;
  std::function<void()> wake_;
  std::optional<ViewSettings> view_;
  ViewSettings drawn_;
  double last_start_ = 0;
  double changed_at_ = 0;
  Figures figures_;
};

}  // namespace

std::unique_ptr<LiveView> LiveView::create(const World& world, Messages& messages,
                                           std::function<void()> wake) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* choice = std::getenv("BERM_EDITOR_DRAWS");
  if (choice != nullptr ? std::string_view(choice) == "window" : Viewport::has_gpu()) {
    Result<Viewport> viewport = Viewport::create_in_current_context(world);
    if (messages.succeeded(viewport))
      return std::make_unique<DirectView>(std::move(*viewport), messages, std::move(wake));
  }
  return std::make_unique<ThreadedView>(world, messages, std::move(wake));
}

}  // namespace berm::editor
