#include "editor/tools/tool.hpp"

#include <algorithm>
#include <numbers>

namespace berm::editor {

void Overlay::drape(const Snapshot& ground, std::span<const Vec2> corners, double height) {
  const int steps = std::max(1, 96 / static_cast<int>(corners.size() + 1));
  std::vector<Vec3>& line = lines.emplace_back();
  const auto add = [&](Vec2 at) {
    line.push_back(at_height(at, ground.height(at).value_or(height)));
  };
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    for (int step = 0; step < steps; ++step)
      add(corners[i] + (corners[i + 1] - corners[i]) * (1.0 * step / steps));
  }
  if (!corners.empty()) add(corners.back());
}

void Overlay::ring(const Snapshot& ground, Vec3 centre, double radius) {
  constexpr int sides = 64;
  std::vector<Vec2> corners;
  for (int corner = 0; corner <= sides; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / sides;
    corners.push_back(in_plan(centre) + Vec2{std::cos(angle), std::sin(angle)} * radius);
  }
  drape(ground, corners, centre.z);
}

}  // namespace berm::editor
