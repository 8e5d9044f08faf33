#pragma once

#include <array>
#include <cstdint>
#include <functional>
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

/// The curve at one point: a clothoid, an arc, and the clothoid's mirror image.
struct Corner {
  Vec2 in;
  Vec2 out;
  /// In radians: in all, and on each clothoid.
  double turn = 0;
  double easing = 0;
  /// Of the arc, at a radius of 1.
  Vec2 centre;
  /// 0 if it is sharp.
  double radius = 0;
  /// From the point to each end of the curve.
  double tangent = 0;

  double length() const { return radius * (turn + 2 * easing); }
  /// 1 if it turns left, and otherwise -1.
  double inward() const { return in.x * out.y > in.y * out.x ? 1 : -1; }
  /// Of each half.
  std::int64_t chords() const;
  /// From the curve's end, as x along the straight and y inward.
  Vec2 point(double distance) const;
  /// From the line's point to the place that is a share of the way along the curve.
  Vec2 offset_at(double share) const;
};

/// A corner in its line. Each end of a closed line has half of one.
struct LaidCurve {
  std::size_t point;
  Corner corner;
  /// Along the chords: from the line's start to its end, and its own.
  double end;
  double length;
  /// Of its start and its end, above the point.
  std::array<double, 2> rises;
};

/// One for each point, in order, even if it is sharp.
void for_each_curve(std::span<const Waypoint> points,
                    const std::function<void(const LaidCurve&)>& visit);

/// How far along the line each point is, or the middle of its curve.
std::vector<double> distances_of(std::span<const Waypoint> points);

/// The radius that a point's curve has room for; 0 if the corner is sharp.
double fitted_radius(std::span<const Waypoint> points, std::size_t index);

/// Refuses curves that need too many chords, and those that may not shrink and do not fit. It looks
/// at the points from `first` to `last`.
Result<void> check_curves(std::span<const Waypoint> points, std::size_t first, std::size_t last);

}  // namespace berm
