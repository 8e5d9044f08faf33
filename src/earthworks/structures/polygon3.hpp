#pragma once

#include <algorithm>
#include <vector>

#include "base/vectors.hpp"

namespace berm {

/// Convex, in metres.
using Polygon3 = std::vector<Vec3>;

/// One step of Sutherland and Hodgman's clipping; it keeps what is not below zero by `depth`.
template <class Depth>
void clip(Polygon3& polygon, Depth depth) {
  if (std::ranges::all_of(polygon, [&](Vec3 corner) { return depth(corner) >= 0; })) return;
  Polygon3 kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 from = polygon[i];
    const Vec3 to = polygon[(i + 1) % polygon.size()];
    if (depth(from) >= 0) kept.push_back(from);
    if (depth(from) * depth(to) < 0)
      kept.push_back(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
  }
  polygon = std::move(kept);
}

/// Its length is twice the area.
inline Vec3 normal_of(const Polygon3& polygon) {
  Vec3 normal;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    normal = normal + cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return normal;
}

inline Area area_under(const Polygon3& polygon) {
  Area area{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const Vec3 corner : polygon) area = joined(area, {plan(corner), plan(corner)});
  return area;
}

}  // namespace berm
