#pragma once

#include <algorithm>
#include <vector>

#include "base/vectors.hpp"
#include "features/site.hpp"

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

/// The pieces of a face, each lifted as far as it must be to lie `rise` metres over coarse ground,
/// and a little more so that depth buffers can tell the two apart.
std::vector<Polygon3> draped(Polygon3 face, const BuildScope::CoarseGround& ground, double rise);

}  // namespace berm
