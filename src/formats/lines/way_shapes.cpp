#include "formats/lines/way_shapes.hpp"

#include <algorithm>
#include <map>

#include "earthworks/millimetres.hpp"
#include "earthworks/table.hpp"

namespace berm {
namespace {

/// The cosine of the sharpest corner at which a ring is closed.
constexpr double sharpest_seam = 0.3;

/// A part of a way that is shorter than this many metres is a corner of the area, and no line.
constexpr double shortest_part = 2;

void make_runs_whole(FileLine& way) {
  for (FileLine::Run& run : way.runs) run.last = way.points.size() - 1;
  for (FileLine::LayerRun& run : way.layers) run.last = way.points.size() - 1;
}

/// From one of its points to another.
FileLine part_between(const FileLine& blank, const FileLine& line, std::size_t first,
                      std::size_t last) {
  FileLine part = blank;
  part.points.assign(&line.points[first], &line.points[last] + 1);
  const auto add_runs = [&](const auto& runs, auto& kept) {
    for (auto run : runs) {
      if (run.last <= first || run.first >= last) continue;
      run.first = std::max(run.first, first) - first;
      run.last = std::min(run.last, last) - first;
      kept.push_back(run);
    }
  };
  add_runs(line.runs, part.runs);
  add_runs(line.layers, part.layers);
  return part;
}

/// The shares of a segment between which it is in an area, by Liang and Barsky's method.
std::pair<double, double> shares_in(Vec2 from, Vec2 to, const Area& area) {
  std::pair<double, double> shares(0, 1);
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double run = to.*axis - from.*axis;
    if (run == 0 && (from.*axis < area.min.*axis || from.*axis > area.max.*axis)) return {1, 0};
    if (run == 0) continue;
    const auto [enters, leaves] =
        std::minmax({(area.min.*axis - from.*axis) / run, (area.max.*axis - from.*axis) / run});
    shares = {std::max(shares.first, enters), std::min(shares.second, leaves)};
  }
  return shares;
}

/// The curve at one corner of a way.
struct Rounding {
  /// At a radius of 1; 0 where the way goes straight on.
  double tangent = 0;
  /// Radii: that which keeps its inner edge from folding, and that which looks best.
  double least = 0;
  double best = 0;

  /// Two that share a straight each get their least radius before either gets more.
  double beside(const Rounding& other, double straight) const {
    const double spare = straight - tangent * least - other.tangent * other.least;
    const double wanted = tangent * (best - least) + other.tangent * (other.best - other.least);
    return spare >= wanted ? best : spare <= 0 ? least : mix(least, best, spare / wanted);
  }
};

/// At a point that other ways have, the curve must stay near enough to meet them.
Rounding rounding_for(double cosine, Corridor::Running running, double width, bool is_shared) {
  const double secant = 1 / std::sqrt(std::max(1e-6, (1 + cosine) / 2));
  // How far the middle of a curve of radius 1 is from its corner.
  const double cut = secant - 1;
  if (cut < 1e-6) return {};
  const bool is_track = running == Corridor::Running::track;
  const double furthest = is_track ? (is_shared ? 0.01 : 0.3) : (is_shared ? width / 5 : 1);
  const double least = std::min(width / 2 + 1.5, is_shared ? 0.45 * width / cut : HUGE_VAL);
  return {std::sqrt(secant * secant - 1), least,
          std::max(least, std::min(is_track ? 2000.0 : 200.0, furthest / cut))};
}

}  // namespace

void tidy_way(FileLine& way) {
  for (Vec3& point : way.points)
    point = {to_the_millimetre(point.x), to_the_millimetre(point.y), point.z};
  const auto repeats = std::ranges::unique(way.points, {}, [](Vec3 point) { return plan(point); });
  way.points.erase(repeats.begin(), repeats.end());
  make_runs_whole(way);
}

std::vector<FileLine> parts_in(const FileLine& way, const Area& area) {
  FileLine blank = way;
  blank.points.clear();
  std::vector<FileLine> parts;
  bool goes_on = false;
  bool is_cut = false;
  for (std::size_t i = 1; i < way.points.size(); ++i) {
    const Vec3 from = way.points[i - 1];
    const Vec3 run = way.points[i] - from;
    const auto [enters, leaves] = shares_in(plan(from), plan(way.points[i]), area);
    is_cut = is_cut || enters > 0 || leaves < 1;
    if (enters < leaves) {
      if (!goes_on) parts.emplace_back(blank).points = {from + run * enters};
      parts.back().points.push_back(leaves < 1 ? from + run * leaves : way.points[i]);
    }
    goes_on = enters < leaves && leaves == 1;
  }
  std::ranges::for_each(parts, tidy_way);
  std::erase_if(parts, [&](const FileLine& part) {
    return part.points.size() < 2 || (is_cut && plan_length(part.points) < shortest_part);
  });
  return parts;
}

std::vector<FileLine> without_loops(FileLine line) {
  const std::vector<Vec3>& points = line.points;
  const std::size_t last = points.size() - 1;
  const bool closes_smoothly =
      last > 2 && dot(unit(plan(points[1] - points[0])),
                      unit(plan(points[last] - points[last - 1]))) > sharpest_seam;
  std::vector<std::size_t> cuts{0};
  std::map<std::pair<double, double>, std::size_t> seen;
  for (std::size_t i = 0; i <= last; ++i) {
    const auto [before, is_new] = seen.try_emplace({points[i].x, points[i].y}, i);
    const bool is_ring = i == last && before->second == 0 && closes_smoothly;
    if (!is_new && !is_ring && before->second >= cuts.back())
      cuts.push_back((before->second + i) / 2);
    before->second = i;
  }
  if (cuts.size() == 1) return {std::move(line)};
  cuts.push_back(last);
  const FileLine blank{
      .name = line.name, .ids = line.ids, .kind = line.kind, .has_heights = line.has_heights};
  std::vector<FileLine> parts;
  for (std::size_t i = 1; i < cuts.size(); ++i)
    parts.push_back(part_between(blank, line, cuts[i - 1], cuts[i]));
  return parts;
}

Places shared_points(std::span<const FileLine> lines) {
  std::map<std::pair<double, double>, const FileLine*> owners;
  Places shared;
  for (const FileLine& line : lines) {
    for (const Vec3 point : line.points) {
      if (owners.try_emplace({point.x, point.y}, &line).first->second != &line)
        shared.emplace(point.x, point.y);
    }
  }
  return shared;
}

std::vector<Bend> bends_for(std::span<const Vec3> points, Corridor::Running running, double width,
                            const Places& shared) {
  const std::size_t legs = points.size() - 1;
  const bool is_ring = legs > 2 && plan(points.front()) == plan(points.back());
  const auto leg = [&](std::size_t i) { return plan(points[i % legs + 1] - points[i % legs]); };
  std::vector<Rounding> corners(legs);
  for (std::size_t i = is_ring ? 0 : 1; i < legs; ++i) {
    corners[i] = rounding_for(dot(unit(leg(i + legs - 1)), unit(leg(i))), running, width,
                              shared.contains({points[i].x, points[i].y}));
  }
  std::vector<Bend> bends;
  for (std::size_t i = 0; i < legs; ++i) {
    if (corners[i].tangent == 0) continue;
    const double radius =
        std::min(corners[i].beside(corners[(i + legs - 1) % legs], length(leg(i + legs - 1))),
                 corners[i].beside(corners[(i + 1) % legs], length(leg(i))));
    bends.push_back({.point = i, .radius = radius, .may_shrink = true});
  }
  return bends;
}

void centre_on_lanes(FileLine& road) {
  Table<double> middles;
  for (FileLine::Lanes& lanes : road.lanes) {
    const double middle =
        middles.emplace_back(Key<double>{lanes.distance, (lanes.paved[0] + lanes.paved[1]) / 2})
            .value;
    for (auto* edges : {&lanes.paved, &lanes.all})
      *edges = {(*edges)[0] - middle, (*edges)[1] - middle};
  }
  // A lane that starts at once is reached over this many metres, so that the line has no kink.
  constexpr double easing = 10;
  const auto middle_at = [&](double distance) {
    const double reach = std::min({easing, distance, road.distances.back() - distance});
    double sum = 0;
    for (int i = -4; i <= 4; ++i) sum += value_at(middles, distance + reach * i / 4);
    return sum / 9;
  };
  Table<double> cant;
  for (const auto& [distance, slope] : road.cant) cant.push_back({distance, slope});
  const std::vector<Vec3> given = road.points;
  for (std::size_t i = 0; i < given.size() && !middles.empty(); ++i) {
    const Vec2 in = plan(given[i] - given[i == 0 ? 0 : i - 1]);
    const Vec2 out = plan(given[std::min(i + 1, given.size() - 1)] - given[i]);
    const Vec2 ahead = in + out;
    const double middle = middle_at(road.distances[i]);
    const Vec2 aside = ahead == Vec2{} ? Vec2{} : left_of(unit(ahead)) * middle;
    road.points[i] = given[i] + Vec3{aside.x, aside.y, middle * value_at(cant, road.distances[i])};
  }
  for (FileLine::Lanes& lanes : road.lanes) {
    const double lag = value_at(middles, lanes.distance) - middle_at(lanes.distance);
    for (auto* edges : {&lanes.paved, &lanes.all}) *edges = {(*edges)[0] + lag, (*edges)[1] + lag};
  }
}

}  // namespace berm
