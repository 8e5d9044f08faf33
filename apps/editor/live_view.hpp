#pragma once

#include <condition_variable>
#include <thread>

#include <berm/viewport.hpp>

#include "editor/messages.hpp"

namespace berm::editor {

/// Draws a world on a thread of its own: drafts, as small as they must be to keep up, while
/// anything moves, and a finished picture once all is still.
class LiveView {
 public:
  struct Frame {
    Image image;
    /// As it was asked for; a draft's image is smaller.
    ViewSettings view;
  };

  struct Figures {
    double draft_seconds = 0;
    double finished_seconds = 0;
    /// Of a draft's sides.
    double scale = 1;
    bool is_software = false;
    bool is_animated = false;
    /// Whether the last frame is a finished one of all that there is.
    bool is_settled = false;
    StreamFigures stream{};
  };

  /// `wake` is called on its thread when a frame is ready.
  LiveView(const World& world, Messages& messages, std::function<void()> wake);

  /// While `is_draft` is set, it draws no finished picture.
  void aim(const ViewSettings& view);
  std::optional<Frame> take();
  Figures figures() const;

 private:
  void run(const World& world, const std::stop_token& stop);
  /// False if it was overtaken.
  bool draw(Viewport& viewport, const ViewSettings& view, bool is_draft, const Progress& goes_on);

  Messages& messages_;
  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable_any aimed_;
  std::optional<ViewSettings> view_;
  std::optional<Frame> frame_;
  Figures figures_;
  std::jthread thread_;
};

}  // namespace berm::editor
