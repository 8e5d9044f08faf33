#include "editor/tools/polygon_tool.hpp"

namespace berm::editor {

void PolygonTool::press(const Pointer& pointer) {
  if (drawn_.size() >= 3 && (pointer.is_on(drawn_.front()) || pointer.is_on(drawn_.back()))) {
    confirm();
    return;
  }
  const std::vector<Vec3> laid = drawn_.empty() ? corners() : std::vector<Vec3>();
  for (std::size_t index = 0; index < laid.size(); ++index) {
    if (pointer.is_on(laid[index])) held_ = {index, laid[index].z};
  }
  const std::optional<Vec3> spot = pointer.on(ground());
  if (!held_ && spot) drawn_.push_back(*spot);
}

void PolygonTool::drag(const Pointer& pointer, double seconds) {
  if (!held_ || seconds > 0) return;
  if (const std::optional<Vec3> to = pointer.on_level(held_->second))
    move(held_->first, in_plan(*to));
}

void PolygonTool::confirm() {
  if (drawn_.size() < 3) return;
  std::vector<Vec2> polygon;
  double sum = 0;
  for (const Vec3 corner : std::exchange(drawn_, {})) {
    polygon.push_back(in_plan(corner));
    sum += corner.z;
  }
  create(polygon, sum / static_cast<double>(polygon.size()));
}

void PolygonTool::erase(const Pointer& /*pointer*/) {
  if (!drawn_.empty()) drawn_.pop_back();
}

void PolygonTool::outline(const Pointer& pointer, Overlay& overlay) const {
  std::vector<Vec3> line = drawn_.empty() ? corners() : drawn_;
  for (const Vec3 corner : line) overlay.handles.push_back({corner, pointer.is_on(corner)});
  if (const std::optional<Vec3> spot = pointer.on(ground()); spot && !drawn_.empty())
    line.push_back(*spot);
  if (!line.empty()) line.push_back(line.front());
  overlay.lines.push_back(line);
}

}  // namespace berm::editor
