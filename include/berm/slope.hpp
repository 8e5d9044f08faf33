#pragma once

#include <optional>

#include <berm/snapshot.hpp>

/// Standing things on the ground. Each looks at four points, `radius` metres east, west, north and
/// south of a place, and gives nothing if one has no data or the radius is not above 0.

namespace berm {

/// A unit quaternion. With none, a thing's x axis points east and its z axis up.
struct Rotation {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
};

/// The greatest slope from the place to one of the four, in degrees.
std::optional<double> steepest_slope(const Snapshot& ground, Vec2 at, double radius);

/// Of the plane that fits the four best.
std::optional<Vec3> normal_over(const Snapshot& ground, Vec2 at, double radius);

/// Leans a rotation's z axis toward that normal by `share` (0 to 1) of the angle between them. Its
/// x axis keeps its bearing.
std::optional<Rotation> bent_to_slope(const Snapshot& ground, Vec2 at, double radius,
                                      const Rotation& rotation, double share);

}  // namespace berm
