#include "editor/ui/controls.hpp"

#include <algorithm>

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

namespace berm::editor {
namespace {

/// Radians for a drag across the window's height.
constexpr double turn_rate = 2.6;
/// In metres a second.
constexpr double ride_speed = 30;
constexpr double key_step = 1.2;

Vec2 window_size() { return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}; }

}  // namespace

Pointer Controls::aimed(const ViewSettings& shown) const {
  const Lens lens(shown);
  const Vec2 size = window_size();
  return {lens.ray_through({mouse_.x / size.x, mouse_.y / size.y}),
          lens.height() / size.y * ImGui::GetFontSize() / 15, ImGui::GetIO().KeyShift};
}

std::optional<Pointer> Controls::pointer(const ViewSettings& shown) const {
  if (drag_ != Drag::none || (ImGui::GetIO().WantCaptureMouse && !bench_.is_pressed()))
    return std::nullopt;
  return aimed(shown);
}

std::vector<Event> Controls::handle(const std::vector<Event>& events, const ViewSettings& shown) {
  const ImGuiIO& io = ImGui::GetIO();
  std::vector<Event> rest;
  for (const Event& event : events) {
    if (event.at != mouse_) move(event.at, shown);
    if (event.kind == Event::Kind::button) click(event, shown);
    if (event.kind == Event::Kind::wheel && !io.WantCaptureMouse) zoom(event.turn, shown);
    const bool is_key = event.kind == Event::Kind::key && event.is_down && !io.WantTextInput &&
                        ImGui::GetTopMostPopupModal() == nullptr;
    if (is_key && !press_key(event, shown)) rest.push_back(event);
  }
  const double seconds = std::min<double>(io.DeltaTime, 0.25);
  bench_.drag(aimed(shown), seconds);
  if (!io.MouseDown[0] && !ImGui::IsAnyItemActive()) bench_.release();
  fly(seconds);
  bench_.rig().advance(seconds * ride_speed * (io.KeyShift ? 4 : 1));
  return rest;
}

void Controls::click(const Event& event, const ViewSettings& shown) {
  if (!event.is_down) {
    if (std::exchange(drag_, Drag::none) != Drag::none)
      bench_.rig().settle(bench_.document().ground());
    if (event.code == GLFW_MOUSE_BUTTON_LEFT) bench_.release();
  } else if (ImGui::GetIO().WantCaptureMouse || bench_.is_pressed()) {
    return;
  } else if (event.code == GLFW_MOUSE_BUTTON_RIGHT) {
    drag_ = Drag::look;
  } else if (event.code == GLFW_MOUSE_BUTTON_MIDDLE || event.has_alt) {
    drag_ = event.has_shift ? Drag::pan : Drag::orbit;
  } else {
    bench_.press(aimed(shown));
  }
}

void Controls::move(Vec2 to, const ViewSettings& shown) {
  const Vec2 step = (to - std::exchange(mouse_, to)) * (1 / window_size().y);
  Rig& rig = bench_.rig();
  if (drag_ == Drag::orbit) rig.orbit(step * turn_rate);
  if (drag_ == Drag::look) rig.look_about(step * (turn_rate / 2));
  if (drag_ == Drag::pan) rig.move(Vec3{-step.x, 2 * step.y, 0} * Lens(shown).height(), true);
  if (drag_ != Drag::none) rig.lift(bench_.document().ground());
  bench_.drag(aimed(shown), 0);
}

void Controls::zoom(double turn, const ViewSettings& shown) {
  Rig& rig = bench_.rig();
  const Snapshot ground = bench_.document().ground();
  const std::optional<Vec3> spot = aimed(shown).on(ground);
  const bool is_near = spot && size_of(*spot - rig.eye()) < 3 * rig.distance();
  rig.zoom(std::pow(0.85, turn), is_near ? *spot : rig.target());
  rig.settle(ground);
}

bool Controls::press_key(const Event& event, const ViewSettings& shown) {
  Tool& tool = bench_.tool();
  if (event.has_control) {
    if (event.letter == 'Z' && !event.has_shift) {
      bench_.undo();
    } else if (event.letter == 'Z' || event.letter == 'Y') {
      bench_.redo();
    } else {
      return false;
    }
    return true;
  }
  switch (event.code) {
    case GLFW_KEY_ESCAPE:
      ImGui::ClearActiveID();
      bench_.escape();
      return true;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER:
      tool.confirm();
      return true;
    case GLFW_KEY_DELETE:
    case GLFW_KEY_BACKSPACE:
      tool.erase(aimed(shown));
      return true;
    case GLFW_KEY_LEFT_BRACKET:
    case GLFW_KEY_RIGHT_BRACKET:
      tool.scale(event.code == GLFW_KEY_LEFT_BRACKET ? 1 / key_step : key_step, 1);
      return true;
    case GLFW_KEY_MINUS:
    case GLFW_KEY_EQUAL:
      tool.scale(1, event.code == GLFW_KEY_MINUS ? 1 / key_step : key_step);
      return true;
    default:
      bench_.pick(event.letter);
      return false;
  }
}

void Controls::fly(double seconds) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto axis = [&](int back, int on) {
    return (io.KeysDown[on] ? 1.0 : 0) - (io.KeysDown[back] ? 1 : 0);
  };
  const Vec3 way{axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_S, GLFW_KEY_W),
                 axis(GLFW_KEY_Q, GLFW_KEY_E)};
  const bool was_flying =
      std::exchange(is_flying_, way != Vec3{} && !io.KeyCtrl && !io.WantTextInput);
  Rig& rig = bench_.rig();
  // The first frame's time was spent waiting for the key.
  if (is_flying_) {
    rig.move(way * ((was_flying ? seconds : 0.02) * (io.KeyShift ? 2.4 : 0.6)),
             drag_ != Drag::look);
  }
  if (is_flying_) rig.lift(bench_.document().ground());
  if (was_flying && !is_flying_) rig.settle(bench_.document().ground());
}

}  // namespace berm::editor
