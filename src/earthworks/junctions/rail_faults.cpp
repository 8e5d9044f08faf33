#include "earthworks/junctions/rail_faults.hpp"

namespace berm {
namespace {

// Lengths are metres, and angles are sines.
/// Rails that are nearer than this are one.
constexpr double rail_tolerance = 0.15;
/// 20 degrees, which is sharper than any turnout's.
constexpr double sharpest_join = 0.34;
/// The tracks of a turnout part faster than this.
constexpr double parallel_angle = 0.004;
/// Between the rails of tracks side by side, for trains to pass.
constexpr double least_six_foot = 1.6;

double angle_between(const Element& one, const Element& other) {
  return std::abs(cross(one.direction, other.direction));
}

/// From the middle of one of a slice's tracks to that of the nearest of a railway that passes it.
double least_offset(const RunningSurface& running, const Slice& slice, const Pass& other) {
  const double way = dot(slice.element->direction, other.element->direction);
  double least = HUGE_VAL;
  for (const double own : running.centres) {
    for (const double centre : other.running().centres)
      least = std::min(least, std::abs(other.lateral + way * own - centre));
  }
  return least;
}

bool is_end(const Slice& slice) {
  return (slice.along == 0 && slice.element->starts_line()) ||
         (slice.along == slice.element->length && slice.element->ends_line);
}

}  // namespace

std::vector<Conflict> find_rail_faults(const NearLine& line, const Neighbourhood& neighbourhood) {
  const RunningSurface& running = line.running();
  std::vector<Conflict> faults;
  if (!running.is_track() || neighbourhood.lines().size() < 2) return faults;
  for (const Slice& slice : line.slices_in(neighbourhood.area(), 1)) {
    const Vec2 at = slice.point(0);
    const auto add = [&](Conflict::Kind kind, const Pass& other, double amount) {
      const auto& [first, second] = std::minmax(line.name(), other.line->name());
      faults.push_back({kind, {first, second}, {at.x, at.y, slice.height()}, amount});
    };
    // An end that lies on several need join only one.
    std::optional<Pass> nearest;
    double least_miss = HUGE_VAL;
    for (const Pass& other : neighbourhood.passes_at(at, slice.edges.left + least_six_foot)) {
      if (other.line == &line || !other.running().is_track() ||
          !are_at_one_level(line.pass_at(slice, 0), other))
        continue;
      const double offset = least_offset(running, slice, other);
      const double angle = angle_between(*slice.element, *other.element);
      const double lacking = (running.gauge + other.running().gauge) / 2 + least_six_foot - offset;
      const bool is_beside = !is_end(slice) && other.overshoot == 0 && angle < parallel_angle;
      if (is_beside && offset > rail_tolerance && lacking > 0)
        add(Conflict::Kind::overlap, other, lacking);
      const double miss = offset + std::abs(running.gauge - other.running().gauge) / 2 +
                          (angle > sharpest_join ? angle * running.gauge : 0);
      if (is_end(slice) && other.gap <= rail_tolerance && miss < least_miss)
        std::tie(nearest, least_miss) = std::pair(other, miss);
    }
    if (nearest && least_miss > rail_tolerance) add(Conflict::Kind::rails, *nearest, least_miss);
  }
  return faults;
}

}  // namespace berm
