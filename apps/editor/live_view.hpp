#pragma once

#include <functional>
#include <memory>

#include <berm/viewport.hpp>

#include "editor/messages.hpp"

namespace berm::editor {

/// Keeps a picture of a world behind the window's panels. It is used on the window's thread.
class LiveView {
 public:
  struct Frame {
    /// Nothing if it was drawn straight into the window.
    std::optional<Image> image;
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

  /// Straight into the window where there is a GPU, and otherwise on a thread. `wake` is called, on
  /// any thread, when the window should draw another frame.
  static std::unique_ptr<LiveView> create(const World& world, Messages& messages,
                                          std::function<void()> wake);

  virtual ~LiveView() = default;

  /// While `is_draft` is set, it draws no finished picture.
  virtual void aim(const ViewSettings& view) = 0;
  /// What to draw in place of the newest snapshot of the world.
  virtual void show(Snapshot ground) = 0;
  /// Once in each of the window's frames. Nothing if the last is still the newest.
  virtual std::optional<Frame> take() = 0;
  virtual Figures figures() const = 0;
};

}  // namespace berm::editor
