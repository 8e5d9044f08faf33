#pragma once

/// Berm's frame: metres, as doubles; x east, y north, z up.

namespace berm {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A rectangle in plan, its edges included.
struct Area {
  Vec2 min{};  ///< The south-west corner.
  Vec2 max{};  ///< The north-east corner.

  friend bool operator==(const Area&, const Area&) = default;
};

}  // namespace berm
