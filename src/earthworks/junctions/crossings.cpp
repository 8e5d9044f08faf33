#include "earthworks/junctions/crossings.hpp"

#include <map>
#include <numeric>

#include "earthworks/chainage.hpp"

namespace berm {
namespace {

// All in metres.
/// A line that is deeper than this in a tunnel is not passed over, but simply elsewhere.
constexpr double deepest_underpass = 15;
/// So near to an end of its line, a way has no arm toward that.
constexpr double least_arm = 0.5;
constexpr double ending_gap = 0.1;

std::optional<Junction::Kind> kind_of(const Pass& upper, const Pass& lower) {
  using enum Junction::Kind;
  if (are_at_one_level(upper, lower)) {
    if (upper.running().kind != lower.running().kind) return level_crossing;
    return upper.running().is_road() ? junction : turnout;
  }
  const double above = upper.height - lower.height;
  const bool is_elsewhere = lower.span() == Span::Kind::tunnel &&
                            (above > deepest_underpass || upper.span() == Span::Kind::tunnel);
  return above >= room_over(lower) && !is_elsewhere ? std::optional(overpass) : std::nullopt;
}

/// Whether a line only leads from one track of a railway to another, so that what it crosses is the
/// empty middle of that.
bool is_crossover(const Pass& pass, const Pass& crossed) {
  const Alignment& railway = crossed.line->alignment();
  if (!pass.running().is_track() || !railway.running.is_track() ||
      railway.running.centres.size() % 2 == 1 || !are_at_one_level(pass, crossed))
    return false;
  const std::vector<Vec3>& points = pass.line->alignment().corridor.points;
  return std::ranges::all_of(std::array{points.front(), points.back()}, [&](Vec3 end) {
    return NearLine(railway, {plan(end), plan(end)}).pass_near(end, 0).has_value();
  });
}

class CrossingFinder {
 public:
  explicit CrossingFinder(const Area& area) : area_(area) {}

  void add_crossings(const NearLine& one, const NearLine& other) {
    one.search(shared(area_, other.area()), [&](const Element& own) {
      other.search(shared(area_, in_metres(own.area())), [&](const Element& others) {
        const double opening = cross(own.direction, others.direction);
        if (std::abs(opening) < 1e-6) return;
        const Vec2 offset = plan(others.start - own.start);
        const double along = cross(offset, others.direction) / opening;
        const double others_along = cross(offset, own.direction) / opening;
        if (own.overshoot(along) > hair_mm || others.overshoot(others_along) > hair_mm) return;
        const Slice slice{&own, along};
        const Pass ours = one.pass_at(slice, 0);
        const Pass theirs = other.pass_at({&others, others_along}, 0);
        if (!is_crossover(ours, theirs) && !is_crossover(theirs, ours))
          add(slice.point(0), ours, theirs, true);
      });
    });
  }

  void add_endings(const NearLine& one, const NearLine& other) {
    const StationLine& line = one.alignment().line;
    const Element& last = line.element_at(line.end());
    for (const Slice& end : {Slice{&line.element_at(line.start()), 0}, Slice{&last, last.length}}) {
      Passes passes;
      if (last.ends_line && has(end.point(0))) other.add_passes(end.point(0), ending_gap, passes);
      for (const Pass& pass : passes) add(end.point(0), one.pass_at(end, 0), pass, false);
    }
  }

  std::vector<Crossing> take() { return std::move(found_); }

 private:
  bool has(Vec2 point) const {
    return point.x >= area_.min.x && point.x < area_.max.x && point.y >= area_.min.y &&
           point.y < area_.max.y;
  }

  void add(Vec2 point, Pass one, Pass other, bool may_pass_over) {
    if (other.height > one.height) std::swap(one, other);
    const std::optional<Junction::Kind> kind = kind_of(one, other);
    if (!kind || !has(point) || (kind == Junction::Kind::overpass && !may_pass_over)) return;
    found_.push_back({*kind,
                      {point.x, point.y, one.height},
                      {{{&one.line->feature(), 0, one.station()},
                        {&other.line->feature(), 0, other.station()}}}});
  }

  Area area_;
  std::vector<Crossing> found_;
};

const Alignment& line_of(const Crossing::Way& way) {
  return *way.feature->earthwork()->alignment();
}

bool are_one_junction(const Crossing& one, const Crossing& other) {
  const auto& [a, b] = one.ways;
  const auto& [c, d] = other.ways;
  const int shared_lines = static_cast<int>(a.feature == c.feature || a.feature == d.feature) +
                           static_cast<int>(b.feature == c.feature || b.feature == d.feature);
  if (one.kind != other.kind || shared_lines < (one.kind == Junction::Kind::overpass ? 2 : 1))
    return false;
  // A road that ends on another may cross its middle first; turnouts follow each other closely.
  double gap = shared_lines == 2 ? widest_junction_gap : 1;
  if (one.kind == Junction::Kind::junction) {
    const double widest = std::max({a.feature->info().width, b.feature->info().width,
                                    c.feature->info().width, d.feature->info().width});
    gap = std::clamp(1.5 * widest, gap, widest_junction_gap);
  }
  return length(one.position - other.position) <= gap;
}

void add_arms(const Crossing::Way& way, double first, double last, Junction& junction) {
  const Alignment& alignment = line_of(way);
  const std::string& name = way.feature->info().name;
  junction.features.push_back(name);
  const bool is_closed = alignment.corridor.closed;
  if (is_closed && last - first > to_metres(alignment.line.length()) / 2) std::swap(first, last);
  const auto shown = [&](double station) {
    return to_the_millimetre(with_equations(alignment.corridor.equations, station));
  };
  if (is_closed || first > to_metres(alignment.line.start()) + least_arm)
    junction.arms.push_back({name, shown(first), false});
  if (is_closed || last < to_metres(alignment.line.end()) - least_arm)
    junction.arms.push_back({name, shown(last), true});
}

Junction junction_of(std::span<const Crossing* const> crossings) {
  const Crossing& first = *crossings.front();
  Junction junction{first.kind};
  Vec3 offset;
  std::map<std::uint64_t, std::tuple<Crossing::Way, double, double>> lines;
  for (const Crossing* crossing : crossings) {
    offset = offset +
             (crossing->position - first.position) * (1 / static_cast<double>(crossings.size()));
    for (const Crossing::Way& way : crossing->ways) {
      const bool is_lower = way.feature == first.ways[1].feature;
      const std::uint64_t order =
          first.kind == Junction::Kind::overpass ? std::uint64_t{is_lower} : way.order;
      auto& [line, least, most] =
          lines.try_emplace(order, way, way.station, way.station).first->second;
      least = std::min(least, way.station);
      most = std::max(most, way.station);
    }
  }
  const auto [x, y, z] = first.position + offset;
  junction.position = {to_the_millimetre(x), to_the_millimetre(y), to_the_millimetre(z)};
  for (const auto& [order, line] : lines)
    std::apply([&](const auto&... parts) { add_arms(parts..., junction); }, line);
  if (junction.kind == Junction::Kind::turnout && junction.arms.size() <= 2)
    junction.kind = Junction::Kind::junction;
  return junction;
}

}  // namespace

std::vector<Crossing> find_crossings(Features features, const Area& area) {
  const Neighbourhood neighbourhood(features, area);
  CrossingFinder finder(area);
  for (const NearLine& one : neighbourhood.lines()) {
    for (const NearLine& other : neighbourhood.lines()) {
      if (one.index() < other.index()) finder.add_crossings(one, other);
      if (&one != &other) finder.add_endings(one, other);
    }
  }
  return finder.take();
}

std::vector<Junction> junctions_of(std::vector<Crossing> crossings) {
  std::ranges::stable_sort(crossings, {}, [](const Crossing& crossing) {
    return std::pair(crossing.position.x, crossing.position.y);
  });
  // Each joins the first of its group, through those between.
  std::vector<std::size_t> leaders(crossings.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t index) {
    while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
    return index;
  };
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::size_t>> squares;
  for (std::size_t index = 0; index < crossings.size(); ++index) {
    const Vec2 at = plan(crossings[index].position) * (1 / widest_junction_gap);
    const std::pair own(floor_to_int(at.x), floor_to_int(at.y));
    for (int near = 0; near < 6; ++near) {
      for (const std::size_t other : squares[{own.first - near / 3, own.second + near % 3 - 1}]) {
        if (!are_one_junction(crossings[index], crossings[other])) continue;
        const auto [first, second] = std::minmax({leader_of(index), leader_of(other)});
        leaders[second] = first;
      }
    }
    squares[own].push_back(index);
  }
  std::map<std::size_t, std::vector<const Crossing*>> groups;
  for (std::size_t index = 0; index < crossings.size(); ++index)
    groups[leader_of(index)].push_back(&crossings[index]);
  std::vector<Junction> junctions;
  junctions.reserve(groups.size());
  for (const auto& [leader, group] : groups) junctions.push_back(junction_of(group));
  return junctions;
}

}  // namespace berm
