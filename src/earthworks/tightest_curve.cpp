// A rounded corner has its arc's radius. A sharp one is measured as a surveyor measures track: by
// its versine, which is how far the line stands off the middle of a chord. So a curve that is given
// as many short chords has the curve's radius, and a kink has a small one.

#include "earthworks/tightest_curve.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/millimetres.hpp"

namespace berm {
namespace {

constexpr double half_chord_mm = 10'000;

/// So much of a versine may be the rounding of points to millimetres.
constexpr double versine_doubt_mm = 2.5;

/// In millimetres.
struct Tightness {
  std::size_t point = 0;
  double radius = HUGE_VAL;
  /// The largest that it may truly be.
  double at_most = HUGE_VAL;
};

class VersineGauge {
 public:
  explicit VersineGauge(std::span<const Waypoint> points) : points_(points), distances_{0} {
    for (std::size_t i = 1; i < points.size(); ++i)
      distances_.push_back(distances_.back() + length(plan(points[i].at - points[i - 1].at)));
  }

  Tightness at(std::size_t point) const {
    const double half = std::min(half_chord_mm, distances_.back() / 2);
    const double middle = std::clamp(distances_[point], half, distances_.back() - half);
    const Vec2 back = position_at(middle - half) - position_at(middle);
    const Vec2 ahead = position_at(middle + half) - position_at(middle);
    const double chord = length(ahead - back);
    // A line that turns back on itself has no versine to speak of.
    if (chord < half) return {point, chord / 2, chord / 2};
    const double versine = std::abs(cross(back, ahead)) / chord;
    if (!(versine > versine_doubt_mm)) return {point};
    const double squared = length(back) * length(ahead);
    return {point, squared / (2 * versine), squared / (2 * (versine - versine_doubt_mm))};
  }

 private:
  Vec2 position_at(double distance) const {
    const auto next = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
    const Waypoint* to = &points_[next - distances_.begin()];
    return plan(to[-1].at) +
           plan(to->at - to[-1].at) * ((distance - next[-1]) / (*next - next[-1]));
  }

  std::span<const Waypoint> points_;
  std::vector<double> distances_;
};

Tightness tightest_of(std::span<const Waypoint> points) {
  const VersineGauge gauge(points);
  Tightness tightest;
  for (std::size_t i = fitted_radius(points, 0) > 0 ? 0 : 1; i + 1 < points.size(); ++i) {
    const double radius = fitted_radius(points, i);
    const Tightness here = radius > 0 ? Tightness{i, radius, radius * 1.0001} : gauge.at(i);
    if (here.radius < tightest.radius) tightest = here;
  }
  return tightest;
}

TightestCurve shown(const Tightness& tightest, const Design& design) {
  const double station =
      design.corridor.start_station + to_metres(distances_of(design.line.points())[tightest.point]);
  return {to_the_millimetre(to_metres(tightest.radius)),
          to_the_millimetre(with_equations(design.corridor.equations, station))};
}

}  // namespace

std::optional<TightestCurve> tightest_curve_of(const Design& design) {
  const Tightness tightest = tightest_of(design.line.points());
  if (tightest.radius == HUGE_VAL) return std::nullopt;
  return shown(tightest, design);
}

Result<void> require_min_radius(const Design& design) {
  const double least = design.corridor.min_radius;
  if (least == 0) return {};
  const Tightness tightest = tightest_of(design.line.points());
  if (to_metres(tightest.at_most) >= least) return {};
  const auto [radius, station] = shown(tightest, design);
  return fail(
      R"(the curve at point {}, station {}, has a radius of {}, and "min_radius" is {}; ease the corner, or give its curve more room)",
      tightest.point + 1, station, radius, least);
}

}  // namespace berm
