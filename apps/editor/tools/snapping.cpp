#include "editor/tools/snapping.hpp"

#include <algorithm>

namespace berm::editor {

std::optional<Vec3> snapped_to_line(const Snapshot& ground, const Pointer& pointer,
                                    std::string_view own) {
  constexpr double pixels = 14;
  constexpr double least_reach = 3;
  const std::optional<Vec3> spot = pointer.on(ground);
  if (!spot) return std::nullopt;
  const double reach =
      std::max(least_reach, pixels * pointer.pixel_angle * size_of(*spot - pointer.ray.origin));
  const Result<std::vector<LinePoint>> near = ground.locate(in_plan(*spot), reach);
  if (!near) return std::nullopt;
  for (const LinePoint& point : *near) {
    const Result<Corridor> line = ground.corridor(point.feature);
    if (!line || point.feature == own) continue;
    for (const Vec3 end : {line->points.front(), line->points.back()}) {
      if (line->closed || size_of(in_plan(end - point.position)) > reach) continue;
      const auto at_end = ground.locate(in_plan(end), 0.01);
      if (!at_end) continue;
      const auto found = std::ranges::find(*at_end, point.feature, &LinePoint::feature);
      if (found != at_end->end()) return at_height(in_plan(end), found->position.z);
    }
    return point.position;
  }
  return std::nullopt;
}

}  // namespace berm::editor
