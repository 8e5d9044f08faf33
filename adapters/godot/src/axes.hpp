#pragma once

#include <array>
#include <atomic>
#include <vector>

#include <berm/geometry.hpp>

#include "variant.hpp"

/// Berm's (x, y, z) is Godot's (x, z, -y), and Godot's triangles face the other way round.

namespace berm::godot {

inline Vector3 turned(Vec3 own) {
  return {static_cast<float>(own.x), static_cast<float>(own.z), static_cast<float>(-own.y)};
}
inline Vector3 turned(const std::array<float, 3>& own) { return {own[0], own[2], -own[1]}; }
inline Vec3 turned_back(Vector3 own) { return {own.x, -own.z, own.y}; }

/// A point, from a corner in plan.
inline Vector3 within(Vec2 corner, Vec3 point) {
  return turned(Vec3{point.x - corner.x, point.y - corner.y, point.z});
}

/// Where Godot's zero lies in a world. All of a terrain's handles share one, so that they follow a
/// shift.
struct Origin {
  Vector3 to_godot(Vec3 point) const { return within({east, north}, point); }
  Vec3 to_berm(Vector3 point) const { return {east + point.x, north - point.z, point.y}; }
  Vec2 in_plan(Vector3 point) const { return {east + point.x, north - point.z}; }

  /// A Rect2 has Godot's x and z.
  Rect2 to_godot(const Area& area) const {
    const Vector3 corner = to_godot(Vec3{area.min.x, area.max.y, 0});
    return {corner.x, corner.z, static_cast<float>(area.max.x - area.min.x),
            static_cast<float>(area.max.y - area.min.y)};
  }
  Area to_berm(Rect2 area) const {
    const Vec2 corner = in_plan({area.x, 0, area.y});
    return {{corner.x, corner.y - area.height}, {corner.x + area.width, corner.y}};
  }

  std::atomic<double> east = 0;
  std::atomic<double> north = 0;
};

/// A PackedVector3Array.
inline Variant turned(const std::vector<std::array<float, 3>>& vectors) {
  std::vector<Vector3> all(vectors.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = turned(vectors[i]);
  return Variant::packed(all, "to_vector3_array");
}

/// A PackedInt32Array of triangles, each of whose indices is `shift` more.
template <class Index>
Variant reversed(std::span<const Index> indices, std::size_t shift = 0) {
  std::vector<std::int32_t> all(indices.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = static_cast<std::int32_t>(indices[i + 2 - 2 * (i % 3)] + shift);
  return Variant::packed(all, "to_int32_array");
}

}  // namespace berm::godot
