#pragma once

#include <span>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

/// From the points where a line's straights meet to chords within a millimetre of its curves. A leg
/// runs from the end of one point's curve to the end of the next one's. All in millimetres.

namespace berm {

inline constexpr std::size_t max_line_points = 2'000'000;

/// A point and its Bend.
struct Waypoint {
  Vec3 at;
  double radius = 0;
  double transition = 0;
  bool may_shrink = true;
  /// Whether it is both ends of a closed line. Each end then has half of its curve.
  bool is_seam = false;

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

/// How many points away a point can still change a leg's chords.
inline constexpr std::size_t waypoint_influence = 3;

/// The chords of some legs.
struct Chords {
  std::vector<Vec3> points;
  /// As in Element.
  Vec2 arrival;
  bool ends_line = false;
  /// In ticks.
  double length = 0;

  friend bool operator==(const Chords&, const Chords&) = default;
};

/// From the leg after point `first` up to point `last`. Over a curve, the grade eases from one
/// straight's to the other's along a parabola.
Chords chords_between(std::span<const Waypoint> points, std::size_t first, std::size_t last);

/// How far along the line each point is, or the middle of its curve.
std::vector<double> distances_of(std::span<const Waypoint> points);

/// The radius that a point's curve has room for; 0 if the corner is sharp.
double fitted_radius(std::span<const Waypoint> points, std::size_t index);

/// Refuses curves that need too many chords, and those that may not shrink and do not fit. It looks
/// at the points from `first` to `last`.
Result<void> check_curves(std::span<const Waypoint> points, std::size_t first, std::size_t last);

}  // namespace berm
