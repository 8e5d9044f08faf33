#include <berm/slope.hpp>

#include "base/angles.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// Above the place itself: east, west, north and south.
std::optional<std::array<double, 4>> rises_about(const Snapshot& ground, Vec2 at, double radius) {
  const std::optional<double> middle = ground.height(at);
  if (!middle || !(radius > 0)) return std::nullopt;
  const std::array<Vec2, 4> offsets{{{radius, 0}, {-radius, 0}, {0, radius}, {0, -radius}}};
  std::array<double, 4> rises{};
  for (std::size_t i = 0; i < rises.size(); ++i) {
    const std::optional<double> height = ground.height(at + offsets[i]);
    if (!height) return std::nullopt;
    rises[i] = *height - *middle;
  }
  return rises;
}

Vec3 turned(const Rotation& rotation, Vec3 vector) {
  const Vec3 axis{rotation.x, rotation.y, rotation.z};
  return vector + cross(axis, cross(axis, vector) + vector * rotation.w) * 2;
}

/// `rotation`, and then a turn about an axis of unit length.
Rotation then(const Rotation& rotation, Vec3 axis, double radians) {
  const Vec2 half = direction_at(radians / 2);
  const Vec3 first{rotation.x, rotation.y, rotation.z};
  const Vec3 second = axis * half.y;
  const Vec3 both = first * half.x + second * rotation.w + cross(second, first);
  return {both.x, both.y, both.z, half.x * rotation.w - dot(second, first)};
}

}  // namespace

std::optional<double> steepest_slope(const Snapshot& ground, Vec2 at, double radius) {
  const auto rises = rises_about(ground, at, radius);
  if (!rises) return std::nullopt;
  const auto [down, up] = std::ranges::minmax(*rises);
  return angle_of({radius, std::max(-down, up)}) / radians_per_degree;
}

std::optional<Vec3> normal_over(const Snapshot& ground, Vec2 at, double radius) {
  const auto rises = rises_about(ground, at, radius);
  if (!rises) return std::nullopt;
  const auto [east, west, north, south] = *rises;
  return normalized({west - east, south - north, 2 * radius});
}

std::optional<Rotation> bent_to_slope(const Snapshot& ground, Vec2 at, double radius,
                                      const Rotation& rotation, double share) {
  const std::optional<Vec3> normal = normal_over(ground, at, radius);
  if (!normal || !(share >= 0 && share <= 1)) return std::nullopt;
  const Vec3 upright = turned(rotation, {0, 0, 1});
  const Vec3 hinge = cross(upright, *normal);
  if (!(length(hinge) > 1e-12)) return rotation;
  const Rotation leant =
      then(rotation, normalized(hinge), share * angle_of({dot(upright, *normal), length(hinge)}));

  // Leaning has swung the x axis aside; a turn about the new z axis brings it back.
  const Vec3 up = turned(leant, {0, 0, 1});
  const Vec2 bearing = plan(turned(rotation, {1, 0, 0}));
  const Vec3 wanted =
      Vec3{bearing.x * up.z, bearing.y * up.z, -dot(bearing, plan(up))} * (up.z < 0 ? -1 : 1);
  const Vec3 ahead = turned(leant, {1, 0, 0});
  return then(leant, up, angle_of({dot(ahead, wanted), dot(cross(ahead, wanted), up)}));
}

}  // namespace berm
