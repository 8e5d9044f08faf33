// The line is compared with what it was, from each end, to find the stretch that has moved.
// Stations before that stay, those beyond it all shift by one exact amount, and those within it are
// stretched.

#include "earthworks/move_point.hpp"

#include <ranges>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/tightest_curve.hpp"

namespace berm {
namespace {

/// How far two lines of chords run together, in plan, from their first points.
template <class Points>
double shared_length(const Points& a, const Points& b) {
  double run = 0;
  for (std::size_t i = 0; i + 1 < std::min(a.size(), b.size()) && plan(a[i]) == plan(b[i]); ++i) {
    const Vec2 one = plan(a[i + 1] - a[i]);
    const Vec2 other = plan(b[i + 1] - b[i]);
    const double shorter = std::min(length(one), length(other));
    if (length(unit(one) - unit(other)) * shorter > 1) break;
    run += shorter;
  }
  return run;
}

/// Where each station of a line goes, in millimetres.
class Stretching {
 public:
  Stretching(const StationLine& line, const Corridor& moved, std::size_t index) {
    const std::size_t influence = moved.closed ? moved.points.size() : waypoint_influence;
    const std::size_t first = index - std::min(index, influence);
    const std::size_t last = std::min(index + influence, moved.points.size() - 1);
    const Chords was = chords_between(line.points(), first, last);
    const Chords is = chords_between(waypoints_of(moved), first, last);
    const double start = first == 0 ? line.start() : line.station_after(first);
    const double shorter = std::min(was.length, is.length);
    const double before = std::min(shorter, shared_length(was.points, is.points));
    const double after = std::min(shorter - before, shared_length(std::views::reverse(was.points),
                                                                  std::views::reverse(is.points)));
    from_ = start + before;
    to_ = start + was.length - after;
    shift_ = StationLine::end_of(moved, &line) - line.end();
    // If an end is only drawn out or cut off, all stays where it was, even beyond the line.
    if (std::min(to_ - from_, to_ - from_ + shift_) < 1 && (before == 0 || after == 0))
      from_ = to_ = before == 0 ? -HUGE_VAL : HUGE_VAL;
  }

  double operator()(double station) const {
    if (station <= from_) return station;
    return station +
           (station >= to_ ? shift_ : in_ticks(shift_ * (station - from_) / (to_ - from_)));
  }

 private:
  double from_;
  double to_;
  double shift_;
};

double steepest_grade(std::span<const Level> levels) {
  double steepest = 0;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    steepest = std::max(steepest, std::abs(levels[i].height - levels[i - 1].height) /
                                      (levels[i].station - levels[i - 1].station));
  }
  return steepest;
}

Result<void> check_move(const Corridor& corridor, const MovePoint& move) {
  const std::vector<Vec3>& points = corridor.points;
  if (move.index >= points.size())
    return fail("\"index\" is {}; the line's points are 0 to {}", move.index, points.size() - 1);
  BERM_TRY(require_position("\"to\"", Vec3{move.to.x, move.to.y, move.height.value_or(0)}));
  if (move.height && !corridor.levels.empty()) {
    return fail(
        "the line's heights are given by station, not by point; give \"to\" as x and y alone");
  }
  const bool is_seam = corridor.closed && (move.index == 0 || move.index + 1 == points.size());
  for (const std::size_t other :
       {is_seam ? points.size() - 2 : move.index - 1, is_seam ? 1 : move.index + 1}) {
    if (other < points.size() && rounded_mm(plan(points[other])) == rounded_mm(move.to))
      return fail("the point of index {} is there already; lay the line again without one", other);
  }
  return {};
}

}  // namespace

Result<Design> move_point(const Design& design, const MovePoint& move, const BuildingSite& site) {
  BERM_TRY(check_move(design.corridor, move));
  Corridor moved = design.corridor;
  Vec3& point = moved.points[move.index];
  point = {move.to.x, move.to.y, move.height.value_or(point.z)};
  if (moved.closed && (move.index == 0 || move.index + 1 == moved.points.size()))
    moved.points.front() = moved.points.back() = point;

  const Stretching stretching(design.line, moved, move.index);
  const auto carry = [&](double& station, bool) {
    station = to_metres(stretching(station_mm(station)));
  };
  for (Level& level : moved.levels) {
    const double at = station_mm(level.station);
    const double half = rounded_mm(level.curve_length) / 2;
    const double room =
        std::min(stretching(at) - stretching(at - half), stretching(at + half) - stretching(at));
    if (room < half) level.curve_length = to_metres(floor_to_int(2 * room));
  }
  for_each_station(moved, carry);
  for (StationEquation& equation : moved.equations) carry(equation.back, false);

  // Openings are not warned of again.
  Result<Design> result = settle_corridor(std::move(moved), {site.spacing}, &design.line);
  BERM_TRY(result);
  const std::vector<Waypoint>& points = result->line.points();
  BERM_TRY(check_curves(points, move.index - std::min<std::size_t>(move.index, 2),
                        std::min(move.index + 2, points.size() - 1)));
  BERM_TRY(require_min_radius(*result));
  if (result->line.size() > max_line_points) {
    BERM_TRY(check_curves(points, 0, points.size() - 1));
  }
  const double was = steepest_grade(design.corridor.levels);
  if (const double is = steepest_grade(result->corridor.levels); is > was + 1e-4 && site.warn)
    site.warn(fmt::format("the line's steepest grade is now {:.4f}, and was {:.4f}", is, was));
  const auto lacks_levels = [](const Design& of) {
    const std::vector<Level>& levels = of.corridor.levels;
    return levels.size() > 1 && (station_mm(levels.front().station) > of.line.start() + 1 ||
                                 station_mm(levels.back().station) < of.line.end() - 1);
  };
  if (lacks_levels(*result) && !lacks_levels(design) && site.warn) {
    site.warn(
        "the line now runs on beyond its levels, and is level there; lay it again to fit that "
        "part");
  }
  return result;
}

}  // namespace berm
