#pragma once

#include <condition_variable>
#include <thread>

#include "editor/live_view.hpp"

namespace berm::editor {

/// Draws on a thread of its own, so that the panels never wait: drafts, as small as they must be to
/// keep up, while anything moves, and a finished picture once all is still.
class ThreadedView final : public LiveView {
 public:
  ThreadedView(const World& world, Messages& messages, std::function<void()> wake);

  void aim(const ViewSettings& view) override;
  void show(Snapshot ground) override;
  std::optional<Frame> take() override;
  Figures figures() const override;

 private:
  void run(const World& world, const std::stop_token& stop);
  /// False if it was overtaken.
  bool draw(Viewport& viewport, const ViewSettings& view, bool is_draft, const Progress& goes_on);

  Messages& messages_;
  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable_any aimed_;
  std::optional<ViewSettings> view_;
  Snapshot ground_;
  std::optional<Frame> frame_;
  Figures figures_;
  std::jthread thread_;
};

}  // namespace berm::editor
