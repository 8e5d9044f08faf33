#include "earthworks/design.hpp"

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/curves.hpp"
#include "earthworks/profile.hpp"
#include "earthworks/spans.hpp"

namespace berm {
namespace {

constexpr double max_width = 500;
constexpr double min_slope = 0.01;
constexpr double max_slope = 1000;
constexpr double max_radius = 100e3;

/// Fitting and automatic spans read the ground all along a line.
constexpr double max_surveyed_length = 2000e3;

Result<Section> section_of(const Corridor& corridor) {
  const auto [left, right] = corridor.half_width;
  BERM_TRY(require_range("the left \"half_width\"", left, 0, max_width));
  BERM_TRY(require_range("the right \"half_width\"", right, 0, max_width));
  Result<Section> section = batters_of(corridor.cut_slope, corridor.fill_slope, corridor.reach);
  BERM_TRY(section);
  section->left = rounded_mm(left);
  section->right = rounded_mm(right);
  return section;
}

/// With a profile, the points are all at height 0.
Result<std::vector<Vec3>> points_of(const Corridor& corridor) {
  const std::size_t count = corridor.points.size();
  if (count < 2) return fail("\"points\" has {}; a line needs at least 2", count);
  if (count > max_line_points)
    return fail("\"points\" has {}; the limit is {}", count, max_line_points);
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < count; ++i) {
    Vec3 given = corridor.points[i];
    if (corridor.profile) given.z = 0;
    if (!require_position("", given))
      return require_position(fmt::format("point {}", i + 1), given).error();
    const Vec3 point{rounded_mm(given.x), rounded_mm(given.y), rounded_mm(given.z)};
    if (points.empty() || plan(point) != plan(points.back())) {
      points.push_back(point);
    } else if (point.z != points.back().z) {
      return fail("point {} is straight above or below point {}; move one or take it out", i + 1,
                  i);
    }
  }
  if (points.size() < 2) return fail("the line has no length: all of its points are the same");
  return points;
}

/// A pinned point is pinned at the station of the line's nearest approach to it.
Result<Profile> with_points_as_pins(Profile profile, const Corridor& corridor,
                                    const StationLine& line) {
  for (const std::size_t index : profile.pinned_points) {
    if (index >= corridor.points.size())
      return fail("point {} is pinned, and the line has {}", index + 1, corridor.points.size());
    const Vec2 point = rounded_mm(plan(corridor.points[index]));
    std::vector<const Element*> near;
    for (double radius = 1; near.empty(); radius *= 2) near = line.near({point, point}, radius);
    const auto distance = [&](const Element* element) {
      return length(point - nearest_on(plan(element->start), element->end(), point));
    };
    const Element* nearest =
        std::ranges::min(line.near({point, point}, distance(near.front()) + 1), {}, distance);
    const double station =
        line.station_of(*nearest) + std::clamp(nearest->local(point).x, 0.0, nearest->length);
    // The ends of a loop are one place.
    const bool is_last = index + 1 == corridor.points.size();
    profile.pins.push_back({to_metres(is_last ? line.end() : station), corridor.points[index].z});
  }
  return profile;
}

/// A bridge that a file gives may not suit the world's ground.
Result<void> warn_of_buried_bridges(const StationLine& line, std::span<const Span> spans,
                                    const BuildingSite& site) {
  constexpr std::size_t samples = 21;
  constexpr double tolerance = 0.25;
  for (const Span& span : spans) {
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
          fmt::format("the ground stands up to {:.1f} m above the bridge {}..{}; shorten it, or "
                      "pin the line higher",
                      buried, span.from, span.to));
    }
  }
  return {};
}

}  // namespace

Result<Section> batters_of(double cut_slope, double fill_slope, double reach) {
  BERM_TRY(require_range("\"reach\"", reach, 0, max_width));
  BERM_TRY(require_range("\"cut_slope\"", cut_slope, min_slope, max_slope));
  BERM_TRY(require_range("\"fill_slope\"", fill_slope, min_slope, max_slope));
  return Section{.reach = rounded_mm(reach), .cut_slope = cut_slope, .fill_slope = fill_slope};
}

Result<Design> design_corridor(const Corridor& corridor, const BuildingSite& site) {
  BERM_TRY(require_name("\"name\"", corridor.name));
  BERM_TRY(require_range("\"curve_radius\"", corridor.curve_radius, 0, max_radius));
  BERM_TRY(require_range("\"start_station\"", corridor.start_station, -limits::coordinate,
                         limits::coordinate));
  if (corridor.running > Corridor::Running::none)
    return fail("{} is no running surface", static_cast<int>(corridor.running));
  if (corridor.automatic_spans && !corridor.spans.empty())
    return fail("it has both its own spans and automatic ones; give one or the other");
  const Result<Section> section = section_of(corridor);
  BERM_TRY(section);
  Result<std::vector<Vec3>> points = points_of(corridor);
  if (points && corridor.curve_radius > 0)
    points = round_corners(*points, rounded_mm(corridor.curve_radius), site.warn);
  BERM_TRY(points);

  const double start = rounded_mm(corridor.start_station);
  StationLine line(*points, start);
  if ((corridor.profile || corridor.automatic_spans) &&
      to_metres(line.length()) > max_surveyed_length) {
    return fail("it is {:.0f} m long, and the limit for a fitted line is {}; split it",
                to_metres(line.length()), max_surveyed_length);
  }
  if (corridor.profile) {
    const Result<Profile> profile = with_points_as_pins(*corridor.profile, corridor, line);
    BERM_TRY(profile);
    points = fit_profile(line, *profile, corridor.spans, site);
    BERM_TRY(points);
    if (points->size() > max_line_points)
      return fail("once it is fitted the line has over {} points; split it", max_line_points);
    line = StationLine(*points, start);
  }

  Result<std::vector<Span>> spans = corridor.spans;
  if (corridor.automatic_spans) spans = find_spans(line, *section, *corridor.automatic_spans, site);
  if (spans) spans = settle_spans(*spans, *section, line, site);
  BERM_TRY(spans);
  BERM_TRY(warn_of_buried_bridges(line, *spans, site));
  return Design{corridor.name,     *section,         std::move(*points), start,
                std::move(*spans), corridor.running, site.spacing};
}

}  // namespace berm
