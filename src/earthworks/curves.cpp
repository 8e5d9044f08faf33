// Each curve is worked out at a radius of 1 and scaled. Its first half is measured from the
// straight that comes in, and its second half, the mirror image, from the one that goes out.

#include "earthworks/curves.hpp"

#include <array>

#include "base/angles.hpp"
#include "base/try.hpp"
#include "earthworks/millimetres.hpp"

namespace berm {
namespace {

constexpr double max_sagitta_mm = 1;

/// Is left of a straight between two curves, so that every leg has a length.
constexpr double least_straight_mm = 0.25;

/// A corner is a reversal, and stays sharp, if one plus the cosine of its turn is less than this.
constexpr double least_opening = 1e-6;

/// A curve that has room for this much of its radius fits: the rest is the rounding of its points.
constexpr double least_share_of_radius = 0.9999;

/// Where a clothoid ends that leaves the origin eastward and turns left by up to a quarter turn:
/// the series of Fresnel's integrals.
Vec2 clothoid_end(double run, double turn) {
  Vec2 sum;
  Vec2 term{run, 0};
  for (int power = 0; power < 20 && term != Vec2{}; ++power) {
    sum = sum + term * (1.0 / (2 * power + 1));
    term = left_of(term) * (turn / (power + 1));
  }
  return sum;
}

/// The points before and after one, round the seam of a closed line.
std::array<std::size_t, 2> points_about(std::span<const Waypoint> points, std::size_t index) {
  return {index == 0 ? points.size() - 2 : index - 1, index + 1 == points.size() ? 1 : index + 1};
}

bool is_open_end(std::span<const Waypoint> points, std::size_t index) {
  return (index == 0 || index + 1 == points.size()) && !points[index].is_seam;
}

/// With the given radius in place of the point's own.
Corner corner_of(std::span<const Waypoint> points, std::size_t index, double radius) {
  const Waypoint& point = points[index];
  if (radius == 0 || is_open_end(points, index)) return {};
  const auto [before, after] = points_about(points, index);
  Corner corner{unit(plan(point.at - points[before].at)), unit(plan(points[after].at - point.at))};
  const Vec2 turned{dot(corner.in, corner.out), std::abs(cross(corner.in, corner.out))};
  if (1 + turned.x <= least_opening) return {};
  corner.turn = angle_of(turned);
  corner.easing = std::min(point.transition / radius, corner.turn) / 2;
  corner.centre =
      clothoid_end(2 * corner.easing, corner.easing) + left_of(direction_at(corner.easing));
  corner.radius = radius;
  corner.tangent = radius * (corner.centre.x + corner.centre.y * turned.y / (1 + turned.x));
  return corner;
}

Corner wanted_corner(std::span<const Waypoint> points, std::size_t index) {
  return corner_of(points, index, points[index].radius);
}

double leg_between(const Waypoint& a, const Waypoint& b) { return length(plan(a.at - b.at)); }

/// A curve that may not shrink takes what it needs of the straight beside it. Two that are alike in
/// that share the straight between them in proportion to their needs.
Corner fitted_corner(std::span<const Waypoint> points, std::size_t index) {
  Corner corner = wanted_corner(points, index);
  if (corner.tangent == 0) return {};
  double scale = 1;
  for (const std::size_t other : points_about(points, index)) {
    const double room = leg_between(points[other], points[index]) - least_straight_mm;
    const double others_need = wanted_corner(points, other).tangent;
    if (points[other].may_shrink == points[index].may_shrink) {
      scale = std::min(scale, room / (corner.tangent + others_need));
    } else {
      scale =
          std::min(scale, (room - (points[index].may_shrink ? others_need : 0)) / corner.tangent);
    }
  }
  corner.radius *= scale;
  corner.tangent *= scale;
  return corner.tangent < 1 ? Corner{} : corner;
}

/// The largest radius, in whole millimetres, that a point has room for beside the curves that may
/// not shrink.
double largest_radius(std::span<const Waypoint> points, std::size_t index) {
  double room = HUGE_VAL;
  for (const std::size_t other : points_about(points, index)) {
    const double taken = points[other].may_shrink ? 0 : wanted_corner(points, other).tangent;
    room = std::min(room, leg_between(points[other], points[index]) - taken);
  }
  double fits = 0;
  for (double too_large = points[index].radius; too_large - fits > 1;) {
    const double middle = std::floor((fits + too_large) / 2);
    (corner_of(points, index, middle).tangent <= room + hair_mm ? fits : too_large) = middle;
  }
  return fits;
}

/// Of a point whose curve may not shrink.
Result<void> require_room(std::span<const Waypoint> points, std::size_t index,
                          const Corner& fitted) {
  if (is_open_end(points, index) || points[index].radius == 0) return {};
  const Corner wanted = wanted_corner(points, index);
  const bool is_straight = wanted.radius > 0 && wanted.tangent < 1;
  if (is_straight || fitted.radius >= points[index].radius * least_share_of_radius) return {};
  // Of two curves that crowd each other, the longer is the one to change.
  for (const std::size_t other : points_about(points, index)) {
    const double others_need = points[other].may_shrink ? 0 : wanted_corner(points, other).tangent;
    if (others_need > wanted.tangent &&
        others_need + wanted.tangent > leg_between(points[other], points[index])) {
      index = other;
      break;
    }
  }
  const Vec2 at = in_metres(plan(points[index].at));
  return fail(R"(point {}, at {},{}: "radius" {} does not fit; the largest that would is {})",
              index + 1, at.x, at.y, to_metres(points[index].radius),
              wanted.radius == 0 ? 0 : to_metres(largest_radius(points, index)));
}

/// Of a point's curve, at its start and at its end, above the point.
std::array<double, 2> rises_about(std::span<const Waypoint> points, std::size_t index,
                                  const Corner& corner) {
  const Vec3 at = points[index].at;
  const auto rise_toward = [&](const Waypoint& other) {
    return (other.at.z - at.z) * corner.tangent / length(plan(other.at - at));
  };
  const auto [before, after] = points_about(points, index);
  return {rise_toward(points[before]), rise_toward(points[after])};
}

/// Gives the curve's length.
double add_corner(std::span<const Waypoint> points, std::size_t index, std::vector<Vec3>& line) {
  const Corner corner = fitted_corner(points, index);
  const Vec3 at = points[index].at;
  const std::int64_t half = corner.chords();
  if (half == 0) {
    line.push_back(at);
    return 0;
  }
  const auto [rise_before, rise_after] = rises_about(points, index, corner);
  double run = 0;
  const std::int64_t first = index == 0 ? half : 0;
  const std::int64_t last = index + 1 == points.size() ? half : 2 * half;
  for (std::int64_t i = first; i <= last; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(2 * half);
    const Vec2 offset = corner.offset_at(share);
    const double rise = rise_before * (1 - share) * (1 - share) + rise_after * share * share;
    const Vec3 point = at + Vec3{in_ticks(offset.x), in_ticks(offset.y), in_ticks(rise)};
    if (i > first) run += length(plan(point - line.back()));
    line.push_back(point);
  }
  return run;
}

}  // namespace

std::int64_t Corner::chords() const {
  return radius == 0 ? 0 : ceil_to_int(length() / 2 / std::sqrt(8 * radius * max_sagitta_mm));
}

Vec2 Corner::point(double distance) const {
  const double along = distance / radius;
  if (along < 2 * easing) return clothoid_end(along, along * along / (4 * easing)) * radius;
  return (centre - left_of(direction_at(along - easing))) * radius;
}

Vec2 Corner::offset_at(double share) const {
  const bool is_first_half = share <= 0.5;
  const Vec2 local = point(length() * (is_first_half ? share : 1 - share));
  const Vec2 straight = is_first_half ? in : out;
  return straight * ((is_first_half ? 1 : -1) * (local.x - tangent)) +
         left_of(straight) * (inward() * local.y);
}

Chords chords_between(std::span<const Waypoint> points, std::size_t first, std::size_t last) {
  const bool is_closed = points.front().is_seam;
  Chords chords{.ends_line = last + 1 == points.size() && !is_closed};
  std::vector<Vec3>& line = chords.points;
  if (first > 0 || is_closed) {
    const std::size_t reached = first > 0 ? first : points.size() - 1;
    add_corner(points, reached - 1, line);
    add_corner(points, reached, line);
    chords.arrival = unit(plan(line.back() - line[line.size() - 2]));
    line.erase(line.begin(), line.end() - (first > 0 ? 1 : 0));
  }
  if (first == 0) add_corner(points, 0, line);
  for (std::size_t index = first + 1; index <= last; ++index) add_corner(points, index, line);
  for (std::size_t i = 1; i < line.size(); ++i)
    chords.length += length(plan(line[i] - line[i - 1]));
  chords.length = in_ticks(chords.length);
  return chords;
}

void for_each_curve(std::span<const Waypoint> points,
                    const std::function<void(const LaidCurve&)>& visit) {
  std::vector<Vec3> line;
  double reached = 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (index > 0) line = {line.back()};
    const double curve = add_corner(points, index, line);
    const double straight = index > 0 ? length(plan(line[1] - line[0])) : 0;
    reached += straight + curve;
    const Corner corner = fitted_corner(points, index);
    visit({index, corner, reached, curve,
           corner.radius > 0 ? rises_about(points, index, corner) : std::array{0.0, 0.0}});
  }
}

std::vector<double> distances_of(std::span<const Waypoint> points) {
  std::vector<double> distances;
  for_each_curve(points, [&](const LaidCurve& curve) {
    const bool is_last = curve.point + 1 == points.size();
    distances.push_back(curve.point == 0 ? 0 : is_last ? curve.end : curve.end - curve.length / 2);
  });
  return distances;
}

double fitted_radius(std::span<const Waypoint> points, std::size_t index) {
  return fitted_corner(points, index).radius;
}

Result<void> check_curves(std::span<const Waypoint> points, std::size_t first, std::size_t last) {
  std::size_t count = points.size();
  for (std::size_t i = first; i <= last; ++i) {
    const Corner corner = fitted_corner(points, i);
    count += 2 * corner.chords();
    if (!points[i].may_shrink) BERM_TRY(require_room(points, i, corner));
  }
  if (count > max_line_points) {
    return fail(ErrorCode::limit,
                "with its curves the line has over {} points, which is the limit; split it",
                max_line_points);
  }
  return {};
}

}  // namespace berm
