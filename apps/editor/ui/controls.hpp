#pragma once

#include <optional>

#include "editor/ui/window.hpp"
#include "editor/workbench.hpp"

namespace berm::editor {

/// Turns the mouse and the keys into the camera's moves and the tool's.
class Controls {
 public:
  explicit Controls(Workbench& bench) : bench_(bench) {}

  /// `shown` is the view in the window, which is what the user is pointing at. Gives the events
  /// that it has no use for.
  std::vector<Event> handle(const std::vector<Event>& events, const ViewSettings& shown);
  /// Nothing while the mouse is over a panel, or is moving the camera.
  std::optional<Pointer> pointer(const ViewSettings& shown) const;
  /// Whether something changes with time alone.
  bool is_busy() const { return bench_.is_pressed() || is_flying_ || bench_.rig().is_riding(); }

 private:
  enum class Drag : std::uint8_t { none, orbit, pan, look };

  void click(const Event& event, const ViewSettings& shown);
  void move(Vec2 to, const ViewSettings& shown);
  void zoom(double turn, const ViewSettings& shown);
  bool press_key(const Event& event, const ViewSettings& shown);
  void fly(double seconds);
  Pointer aimed(const ViewSettings& shown) const;

  Workbench& bench_;
  Vec2 mouse_;
  Drag drag_ = Drag::none;
  bool is_flying_ = false;
};

}  // namespace berm::editor
