// Between two points a river follows a cubic, whose tangents halve the corners. Its width and its
// depth change evenly from one point that gives them to the next, and so does its height between
// two neighbours that both have one.

#include "rivers/plan.hpp"

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "rivers/river.hpp"
#include "rivers/tracing.hpp"

namespace berm {
namespace {

using RiverPoints = std::vector<River::Point>;

/// A narrower channel would fall apart between the posts.
constexpr double narrowest_cells = 1.5;

double whole_mm(double metres) { return to_metres(to_mm(metres)); }

Result<void> require_sound_point(const River::Point& point) {
  BERM_TRY(require_position("its place", point.at));
  BERM_TRY(require_height("its height", point.height.value_or(0)));
  return require_width_and_depth(point.width.value_or(1), point.depth.value_or(1));
}

/// Without repeats.
Result<RiverPoints> checked_points(const RiverPoints& given) {
  RiverPoints points;
  std::size_t last_pinned = 0;
  double lowest = HUGE_VAL;
  double metres = 0;
  for (std::size_t i = 0; i < given.size(); ++i) {
    River::Point point = given[i];
    if (const Result<void> sound = require_sound_point(point); !sound)
      return within(fmt::format("point {}", i + 1), sound.error());
    if (point.height && *point.height > lowest) {
      return fail(
          "point {}, at {}, is {} m high, and point {} before it only {}; water cannot rise, so "
          "lower it, or list the points from source to mouth",
          i + 1, place_of(point.at), *point.height, last_pinned + 1, lowest);
    }
    if (point.height) std::tie(last_pinned, lowest) = std::pair(i, *point.height);
    point.at = in_metres(rounded_mm(point.at));
    if (!points.empty()) metres += length(point.at - points.back().at);
    if (points.empty() || point.at != points.back().at) points.push_back(point);
  }
  if (points.size() < 2)
    return fail(R"(it needs 2 or more "points" that differ, or a source as "from")");
  if (metres <= longest_river) return points;
  return fail(ErrorCode::limit, "it is {:.0f} km long, and the limit is {:.0f}; split it",
              metres / 1000, longest_river / 1000);
}

Result<RiverPoints> points_of(const River& river, const RiverSite& site) {
  if (!river.from) return checked_points(river.points);
  if (!river.points.empty()) return fail(R"(it has both "from" and "points"; give one)");
  BERM_TRY(require_position("\"from\"", *river.from));
  BERM_TRY(require_within_limit("\"length\"", river.length, 1, 200e3));
  const double step = std::max({6.0, 2 * site.spacing, river.width[0], river.width[1]});
  const Result<std::vector<Vec2>> path = trace_downhill(*river.from, river.length, step, site);
  BERM_TRY(path);
  RiverPoints points(path->size());
  std::ranges::transform(*path, points.begin(), [](Vec2 at) { return River::Point{at}; });
  return checked_points(points);
}

/// Gives every point a width, or a depth.
void fill_in(std::optional<double> River::Point::* part, std::array<double, 2> at_ends,
             RiverPoints& points) {
  points.front().*part = (points.front().*part).value_or(at_ends[0]);
  points.back().*part = (points.back().*part).value_or(at_ends[1]);
  std::vector<double> distances{0};
  for (std::size_t known = 0, next = 1; next < points.size(); ++next) {
    distances.push_back(distances.back() + length(points[next].at - points[next - 1].at));
    if (!(points[next].*part)) continue;
    const double first = (points[known].*part).value_or(0);
    const double change =
        ((points[next].*part).value_or(0) - first) / (distances[next] - distances[known]);
    for (std::size_t i = known + 1; i < next; ++i)
      points[i].*part = first + change * (distances[i] - distances[known]);
    known = next;
  }
}

Result<void> lead_into_river(RiverPoints& points, double step, const RiverSite& site) {
  River::Point mouth = points.back();
  if (mouth.height) return {};
  const auto water = site.water(mouth.at, HUGE_VAL, std::max(mouth.width.value_or(0), 2 * step));
  BERM_TRY(water);
  const Vec2 centre = water->value_or(NearbyWater{}).centre.value_or(mouth.at);
  if (length(centre - std::exchange(mouth.at, centre)) > site.spacing) points.push_back(mouth);
  return {};
}

/// At a point, for the stretch from it to `other`, which is a neighbour.
Vec2 tangent_at(const RiverPoints& points, std::size_t index, std::size_t other) {
  const Vec2 chord = points[std::max(index, other)].at - points[std::min(index, other)].at;
  if (index == 0 || index + 1 == points.size()) return chord;
  const Vec2 before = points[index].at - points[index - 1].at;
  const Vec2 after = points[index + 1].at - points[index].at;
  return (unit(before) + unit(after)) *
         (std::min({length(chord), 2 * length(before), 2 * length(after)}) / 2);
}

void add_node(const River::Point& from, const River::Point& to, double share, Vec2 at,
              double least_width, RiverPlan& plan) {
  at = in_metres(rounded_mm(at));
  if (!plan.nodes.empty() && plan.nodes.back().at == at) return;
  const auto between = [&](std::optional<double> River::Point::* part) {
    const double first = (from.*part).value_or(NAN);
    const double value = share == 0 ? first : first + ((to.*part).value_or(NAN) - first) * share;
    return std::isnan(value) ? value : whole_mm(value);
  };
  plan.nodes.push_back(
      {at, 0, std::max(between(&River::Point::width), least_width), between(&River::Point::depth)});
  plan.pins.push_back(between(&River::Point::height));
}

}  // namespace

Result<RiverPlan> plan_river(const River& river, const RiverSite& site) {
  BERM_TRY(require_sound_section(river));
  Result<RiverPoints> found = points_of(river, site);
  BERM_TRY(found);
  RiverPoints& points = *found;
  fill_in(&River::Point::width, river.width, points);
  fill_in(&River::Point::depth, river.depth, points);
  const double narrowest = std::ranges::min(points, {}, &River::Point::width).width.value_or(0);
  const double least_width = whole_mm(narrowest_cells * site.spacing);
  if (narrowest < least_width) {
    site.warn(
        fmt::format("it is widened from {:.3g} m to {}, the least that posts {} m apart can hold",
                    narrowest, least_width, site.spacing));
  }
  RiverPlan plan{.step = std::max(2 * site.spacing, std::clamp(narrowest / 2, 3.0, 10.0))};
  BERM_TRY(lead_into_river(points, plan.step, site));

  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const River::Point& from = points[i];
    const River::Point& to = points[i + 1];
    const Vec2 chord = to.at - from.at;
    const bool is_settled = !river.rounded && from.height && to.height;
    const std::int64_t parts = is_settled ? 1 : ceil_to_int(length(chord) / plan.step);
    const Vec2 leaving = river.rounded ? tangent_at(points, i, i + 1) - chord : Vec2{};
    const Vec2 arriving = river.rounded ? tangent_at(points, i + 1, i) - chord : Vec2{};
    for (std::int64_t part = 0; part < parts; ++part) {
      const double share = static_cast<double>(part) / static_cast<double>(parts);
      const Vec2 bulge = (leaving * (1 - share) - arriving * share) * (share * (1 - share));
      add_node(from, to, share, from.at + chord * share + bulge, least_width, plan);
    }
  }
  add_node(points.back(), points.back(), 0, points.back().at, least_width, plan);
  for (const RiverNode& node : plan.nodes) BERM_TRY(require_position("its course", node.at));
  return plan;
}

}  // namespace berm
