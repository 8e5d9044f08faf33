#include "earthworks/design.hpp"

#include <utility>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/profile.hpp"
#include "earthworks/spans.hpp"
#include "earthworks/tables.hpp"
#include "earthworks/tightest_curve.hpp"

namespace berm {
namespace {

/// Fitting and automatic spans read the ground all along a line.
constexpr double max_surveyed_length = 2000e3;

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
  BERM_TRY(settle_curves(corridor, kept));
  return kept;
}

Result<void> settle_start(Corridor& corridor) {
  BERM_TRY(require_range("\"start_station\"", corridor.start_station, -limits::coordinate,
                         limits::coordinate));
  corridor.start_station = to_the_millimetre(corridor.start_station);
  return {};
}

/// A pinned point is pinned at its station.
Result<void> pin_points(Corridor& corridor, Profile& profile) {
  if (profile.pinned_points.empty()) return {};
  const Result<std::vector<double>> stations = stations_of_points(corridor);
  BERM_TRY(stations);
  for (const std::size_t index : profile.pinned_points) {
    if (index >= corridor.points.size())
      return fail("point {} is pinned, and the line has {}", index + 1, corridor.points.size());
    profile.pins.push_back({(*stations)[index], corridor.points[index].z});
  }
  return {};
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
    Result<std::vector<Span>> spans = find_spans(line, *settings, site);
    BERM_TRY(spans);
    corridor.spans = std::move(*spans);
  }
  return {};
}

/// A bridge that a file gives may not suit the world's ground.
Result<void> warn_of_buried_bridges(const StationLine& line, const Corridor& corridor,
                                    const BuildingSite& site) {
  constexpr std::size_t samples = 21;
  constexpr double tolerance = 0.25;
  for (const Span& span : corridor.spans) {
    if (span.kind != Span::Kind::bridge || !site.warn) continue;
    std::array<Vec3, samples> deck;
    std::array<Vec2, samples> points;
    for (std::size_t i = 0; i < samples; ++i) {
      deck[i] = in_metres(
          line.at((span.from + (span.to - span.from) * static_cast<double>(i) / (samples - 1)) *
                  mm_per_metre)
              .position);
      points[i] = plan(deck[i]);
    }
    std::array<double, samples> ground{};
    BERM_TRY(site.ground(points, ground));
    double buried = 0;
    for (std::size_t i = 0; i < samples; ++i) buried = std::fmax(buried, ground[i] - deck[i].z);
    if (buried > tolerance) {
      site.warn(
          fmt::format("the ground stands up to {:.1f} m above the bridge {}; shorten it, or "
                      "pin the line higher",
                      buried, stations_of(span, corridor)));
    }
  }
  return {};
}

/// Of what has no effect, and so may be a slip.
void warn_of_idle_keys(const Design& design, const Log& warn) {
  const Corridor& corridor = design.corridor;
  const auto is_round = [](const Waypoint& point) { return point.radius > 0; };
  if (corridor.transition > 0 && std::ranges::none_of(design.line.points(), is_round))
    warn(R"("transition" does nothing without a "curve_radius")");
  const double last = to_metres(design.line.end());
  if (!corridor.equations.empty() && corridor.equations.back().back > last)
    warn(fmt::format("equation {} lies beyond the line's end", corridor.equations.size()));
  const auto check = [&](std::string_view name, const auto& table) {
    if (table.size() > 1 &&
        (table.front().station >= last || table.back().station <= corridor.start_station)) {
      warn(fmt::format("all of \"{}\" lies off the line, which starts at station {}", name,
                       corridor.start_station));
    }
  };
  check("sections", corridor.sections);
  check("cant", corridor.cant);
  check("levels", corridor.levels);
}

}  // namespace

Result<Design> design_corridor(Corridor corridor, const BuildingSite& site) {
  if (corridor.automatic_spans && !corridor.spans.empty())
    return fail("it has both its own spans and automatic ones; give one or the other");
  if (corridor.profile && !corridor.levels.empty())
    return fail("it has both \"levels\" and a \"profile\" to fit; give one or the other");
  BERM_TRY(settle_start(corridor));
  BERM_TRY(count_straight_on(corridor));
  if (corridor.profile) {
    BERM_TRY(pin_points(corridor, *corridor.profile));
  }
  Result<Design> design = settle_corridor(std::move(corridor), site);
  BERM_TRY(design);
  BERM_TRY(require_min_radius(*design));
  if (site.warn) warn_of_idle_keys(*design, site.warn);
  BERM_TRY(warn_of_buried_bridges(design->line, design->corridor, site));
  return design;
}

Result<Design> settle_corridor(Corridor corridor, const BuildingSite& site,
                               const StationLine* earlier) {
  BERM_TRY(require_name("\"name\"", corridor.name));
  if (corridor.running > Corridor::Running::none)
    return fail("{} is no running surface", static_cast<int>(corridor.running));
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
