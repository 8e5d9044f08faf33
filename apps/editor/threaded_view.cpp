#include "editor/threaded_view.hpp"

#include <algorithm>
#include <cmath>

namespace berm::editor {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// How long all must be still before a finished picture is begun.
constexpr auto stillness = 200ms;
/// While detail streams in and the camera stands still, a draft comes this often.
constexpr auto streaming_interval = 400ms;

/// The seconds that a draft should take.
constexpr double draft_frame = 0.09;
constexpr double least_scale = 0.35;

bool is_same_camera(ViewSettings a, const ViewSettings& b) {
  a.phase = b.phase;
  a.is_draft = b.is_draft;
  return a == b;
}

}  // namespace

ThreadedView::ThreadedView(const World& world, Messages& messages, std::function<void()> wake)
    : messages_(messages),
      wake_(std::move(wake)),
      ground_(world.snapshot()),
      thread_([this, &world](const std::stop_token& stop) { run(world, stop); }) {}

void ThreadedView::aim(const ViewSettings& view) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(view_, view) != view) aimed_.notify_all();
}

void ThreadedView::show(Snapshot ground) {
  const std::scoped_lock lock(mutex_);
  std::swap(ground_, ground);
}

std::optional<LiveView::Frame> ThreadedView::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(frame_, {});
}

LiveView::Figures ThreadedView::figures() const {
  const std::scoped_lock lock(mutex_);
  return figures_;
}

void ThreadedView::run(const World& world, const std::stop_token& stop) {
  Result<Viewport> viewport = Viewport::create(world);
  if (!messages_.succeeded(viewport)) return;
  std::unique_lock lock(mutex_);
  figures_.is_software = viewport->is_software();
  figures_.scale = viewport->is_software() ? 0.5 : 1;
  ViewSettings drawn{.width = 0};
  bool is_stale = true;
  bool is_finished = false;
  Clock::time_point drafted;
  Clock::time_point edited;
  Hash shown = ground_.hash();
  while (aimed_.wait(lock, stop, [&] { return view_.has_value(); }) && !stop.stop_requested()) {
    const ViewSettings view = view_.value_or(drawn);
    if (std::exchange(shown, ground_.hash()) != ground_.hash()) edited = Clock::now();
    viewport->show(ground_);
    lock.unlock();
    const Result<bool> updated = viewport->update(view);
    is_stale = (messages_.succeeded(updated) && *updated) || is_stale;
    const bool is_built = viewport->is_built() || !updated;
    const bool is_due =
        is_built || Clock::now() > drafted + streaming_interval || Clock::now() < edited + 1s;
    if (!is_same_camera(view, drawn) || (is_stale && is_due)) {
      draw(*viewport, view, true, {});
      drawn = view;
      drafted = Clock::now();
      is_stale = is_finished = false;
    } else if ((!is_finished || view.phase != drawn.phase) && is_built && !view.is_draft &&
               Clock::now() > drafted + stillness) {
      is_finished = draw(*viewport, view, false, [&](double done) {
        const std::scoped_lock asking(mutex_);
        return done == 1 || (!stop.stop_requested() && is_same_camera(view_.value_or(view), view) &&
                             ground_.hash() == shown);
      });
      drawn = view;
    }
    lock.lock();
    figures_.stream = viewport->figures();
    figures_.is_animated = viewport->is_animated();
    figures_.is_settled = is_finished && is_built && !is_stale;
    aimed_.wait_for(lock, stop, is_built ? 15ms : 1ms, [&] { return view_ != view; });
  }
}

bool ThreadedView::draw(Viewport& viewport, const ViewSettings& view, bool is_draft,
                        const Progress& goes_on) {
  const double scale = is_draft ? figures().scale : 1;
  ViewSettings sized = view;
  sized.is_draft = is_draft;
  sized.width = std::clamp(static_cast<int>(std::lround(view.width * scale)), 16, 8192);
  sized.height = std::clamp(static_cast<int>(std::lround(view.height * scale)), 16, 8192);
  const Clock::time_point start = Clock::now();
  Result<Image> image = viewport.draw(sized, goes_on);
  if (!image && goes_on && !goes_on(0)) return false;
  if (!messages_.succeeded(image)) return true;
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  {
    const std::scoped_lock lock(mutex_);
    frame_ = {std::move(*image), view};
    (is_draft ? figures_.draft_seconds : figures_.finished_seconds) = seconds;
    const double lead = draft_frame / seconds;
    if (is_draft) {
      figures_.scale =
          std::clamp(scale * std::clamp(std::pow(lead, 0.25), 0.8, 1.1), least_scale, 1.0);
    }
  }
  wake_();
  return true;
}

}  // namespace berm::editor
