#pragma once

#include <functional>
#include <optional>

#include "bench.hpp"

/// Other libraries, with the field on the same triangles.

namespace berm::bench {

/// Rays have unit directions. Both functions are empty if the library is not installed.
struct RayPeer {
  std::string name;
  /// The distance to the first hit.
  std::function<std::optional<double>(const Ray&)> cast;
  /// Whether there is any hit.
  std::function<bool(const Ray&)> blocked;
};

struct JoltPeer {
  RayPeer rays;
  /// One point at a time, for as many as there is room for.
  std::function<void(std::span<const Vec2> points, std::span<double> out)> heights;
  /// Replaces 64 x 64 posts, from one whose x and y are even.
  std::function<void(int x, int y, std::span<const float> metres)> write;
};

JoltPeer jolt_peer(const Field& field);
RayPeer embree_peer(const Field& field);
RayPeer bullet_peer(const Field& field);

}  // namespace berm::bench
