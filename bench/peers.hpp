#pragma once

#include <functional>
#include <optional>

#include "bench.hpp"

/// Other libraries' ray casts against the field, on the same triangles.

namespace berm::bench {

/// Rays have unit directions. Both functions are empty if the library is not installed.
struct RayPeer {
  std::string name;
  /// The distance to the first hit.
  std::function<std::optional<double>(const Ray&)> cast;
  /// Whether there is any hit.
  std::function<bool(const Ray&)> blocked;
};

RayPeer embree_peer(const Field& field);
RayPeer bullet_peer(const Field& field);

}  // namespace berm::bench
