#include "earthworks/design.hpp"

#include <utility>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/profile.hpp"
#include "earthworks/spans.hpp"
#include "earthworks/tables.hpp"

namespace berm {
namespace {

Result<void> settle_curve(std::string_view radius_name, double& radius, double& transition) {
  BERM_TRY(require_range(radius_name, radius, 0, 100e3));
  BERM_TRY(require_range("\"transition\"", transition, 0, 10e3));
  radius = to_the_millimetre(radius);
  transition = to_the_millimetre(transition);
  return {};
}

/// `kept` has the new index of each point that was given.
Result<void> settle_curves(Corridor& corridor, std::span<const std::size_t> kept) {
  BERM_TRY(settle_curve("\"curve_radius\"", corridor.curve_radius, corridor.transition));
  BERM_TRY(require_range("\"min_radius\"", corridor.min_radius, 0, 100e3));
  corridor.min_radius = to_the_millimetre(corridor.min_radius);
  for (Bend& curve : corridor.bends) {
    if (curve.point >= kept.size())
      return fail("point {} has a curve, and the line has {}", curve.point + 1, kept.size());
    if (const Result<void> sound = settle_curve("\"radius\"", curve.radius, curve.transition);
        !sound)
      return within(fmt::format("point {}", curve.point + 1), sound.error());
    curve.point = kept[curve.point];
  }
  std::ranges::sort(corridor.bends, {}, &Bend::point);
  const auto twice = std::ranges::adjacent_find(corridor.bends, {}, &Bend::point);
  if (twice == corridor.bends.end()) return {};
  return fail("point {} has two curves; take one out",
              std::ranges::find(kept, twice->point) - kept.begin() + 1);
}

/// Drops each point that repeats the one before it, and gives the new index of each that was given.
/// Points whose heights do not count are put at 0.
Result<std::vector<std::size_t>> settle_points(Corridor& corridor) {
  std::vector<Vec3>& points = corridor.points;
  if (points.size() < 2) return fail("\"points\" has {}; a line needs at least 2", points.size());
  if (points.size() > max_line_points) {
    return fail(ErrorCode::limit, "\"points\" has {}; the limit is {}", points.size(),
                max_line_points);
  }
  std::vector<std::size_t> kept(points.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    Vec3 point = points[i];
    if (corridor.profile || !corridor.levels.empty()) point.z = 0;
    if (!require_position("", point))
      return require_position(fmt::format("point {}", i + 1), point).error();
    point = {to_the_millimetre(point.x), to_the_millimetre(point.y), to_the_millimetre(point.z)};
    if (count == 0 || plan(point) != plan(points[count - 1])) {
      points[count++] = point;
    } else if (point.z != points[count - 1].z) {
      return fail("point {} is straight above or below point {}; move one or take it out", i + 1,
                  i);
    }
    kept[i] = count - 1;
  }
  if (count < 2) return fail("the line has no length: all of its points are the same");
  points.resize(count);
  if (corridor.closed && (count < 4 || points.front() != points.back()))
    return fail(R"(a "closed" line needs 3 corners or more, and one height at both of its ends)");
  BERM_TRY(settle_curves(corridor, kept));
  return kept;
}

/// Turns a profile into levels, and automatic spans into spans.
Result<void> survey(Corridor& corridor, const BuildingSite& site) {
  if (!corridor.profile && !corridor.automatic_spans) return {};
  Corridor bare = corridor;
  bare.spans.clear();
  StationLine line(bare);
  if (to_metres(line.length()) > max_surveyed_length) {
    return fail(ErrorCode::limit,
                "it is {:.0f} m long, and the limit for a fitted line is {}; split it",
                to_metres(line.length()), max_surveyed_length);
  }
  if (const std::optional<Profile> profile = std::exchange(corridor.profile, {})) {
    Result<std::vector<Level>> levels = fit_profile(line, *profile, corridor, site);
    BERM_TRY(levels);
    corridor.levels = bare.levels = std::move(*levels);
    line = StationLine(bare, &line);
  }
  if (const std::optional<AutomaticSpans> settings = std::exchange(corridor.automatic_spans, {})) {
    Result<std::vector<Span>> spans =
        find_spans(line, RunningSurface(corridor, site.spacing), *settings, site);
    BERM_TRY(spans);
    corridor.spans = std::move(*spans);
  }
  return {};
}

}  // namespace

Result<void> settle_start(Corridor& corridor) {
  BERM_TRY(require_range("\"start_station\"", corridor.start_station, -limits::coordinate,
                         limits::coordinate));
  corridor.start_station = to_the_millimetre(corridor.start_station);
  return {};
}

Result<Design> settle_corridor(Corridor corridor, const BuildingSite& site,
                               const StationLine* earlier) {
  BERM_TRY(require_name("\"name\"", corridor.name));
  BERM_TRY(settle_running(corridor));
  BERM_TRY(settle_start(corridor));
  BERM_TRY(settle_tables(corridor));
  BERM_TRY(settle_points(corridor));
  if (earlier == nullptr) {
    BERM_TRY(check_curves(waypoints_of(corridor), 0, corridor.points.size() - 1));
  }

  BERM_TRY(survey(corridor, site));
  if (!corridor.spans.empty()) {
    BERM_TRY(settle_spans(corridor, to_metres(StationLine::end_of(corridor, earlier)), site));
  }
  StationLine line(corridor, earlier);
  return Design{std::move(corridor), std::move(line), site.spacing};
}

Result<std::vector<double>> stations_of_points(Corridor corridor) {
  BERM_TRY(settle_start(corridor));
  const Result<std::vector<std::size_t>> kept = settle_points(corridor);
  BERM_TRY(kept);
  const std::vector<Waypoint> points = waypoints_of(corridor);
  BERM_TRY(check_curves(points, 0, points.size() - 1));
  const std::vector<double> distances = distances_of(points);
  std::vector<double> stations;
  for (const std::size_t index : *kept)
    stations.push_back(corridor.start_station + to_metres(distances[index]));
  return stations;
}

}  // namespace berm
