// Each line is followed a metre at a time, along its middle and both edges. Masonry and concrete
// are kept out of its way when they are built, so what is left to look for is other running
// surfaces, plates, and the ground.

#include "earthworks/junctions/conflicts.hpp"

#include <map>

#include "base/try.hpp"
#include "earthworks/junctions/meetings.hpp"
#include "earthworks/junctions/rail_faults.hpp"
#include "features/watercourse.hpp"

namespace berm {
namespace {

// All in metres.
/// Two surfaces that are nearer in height than this are one.
constexpr double least_step = 0.015;
constexpr double least_mitred_step = 0.05;
/// An inner edge whose radius is less than this is as good as folded.
constexpr double fold_margin = 0.3;
/// A sharper turn than this, in radians, is a corner and no chord of a curve.
constexpr double sharpest_chord = 0.08;
/// The most that a warp may change a grade by, from one metre to the next.
constexpr double sharpest_kink = 0.07;
/// Up to this, the higher of two is a step in the lower, and not a bridge over it.
constexpr double highest_step = 1;
/// How much steeper than it was laid a warp may make a road, and a railway.
constexpr double steepest_road_ramp = 0.1;
constexpr double steepest_track_ramp = 0.025;
constexpr double plate_tolerance = 0.3;
/// So much of the clearance over a river is air, and to spare.
constexpr double water_tolerance = 0.5;
/// Where ballast ends, the ground is in the track.
constexpr double ballast_top = 0.35;

/// The ground between a portal and its tunnel is a hole.
bool is_underground(const Pass& pass) {
  const double station = pass.station() * mm_per_metre;
  const auto holds = [&](const Mouth& mouth) {
    return station >= std::min(mouth.facade, mouth.boundary) &&
           station <= std::max(mouth.facade, mouth.boundary);
  };
  return pass.span() == Span::Kind::tunnel ||
         std::ranges::any_of(pass.line->alignment().mouths_about(station, station), holds);
}

class ConflictFinder {
 public:
  ConflictFinder(Features features, const Area& area)
      : area_(area),
        neighbourhood_(features, area),
        meetings_(neighbourhood_),
        plates_(plates_among(features)),
        rivers_(watercourses_among(features)) {}

  Result<void> follow_lines(const BuildingSite& site) {
    for (const NearLine& line : neighbourhood_.lines()) {
      std::vector<Place> places;
      for (const Slice& slice : line.slices_in(grown(area_, line.alignment().widest_side), 1)) {
        const auto [left, right] = slice.edges;
        for (const double lateral : {left, (left - right) / 2, -right}) {
          const Vec2 at = slice.point(lateral);
          if (!has(at)) continue;
          const Pass pass = line.pass_at(slice, lateral);
          const Place place{pass, {at.x, at.y, meetings_.height(pass, at)}};
          check_lines(place);
          check_plates(place);
          check_rivers(place);
          places.push_back(place);
        }
      }
      check_warps(places);
      for (const Conflict& fault : find_rail_faults(line, neighbourhood_)) {
        if (has(plan(fault.position)))
          note(fault.kind, fault.features, fault.position, fault.amount);
      }
      BERM_TRY(check_ground(places, site));
      line.search(area_, [&](const Element& element) { check_fold(line, element); });
    }
    return {};
  }

  std::vector<Conflict> take() {
    std::vector<Conflict> conflicts;
    for (auto& [key, conflict] : worst_) {
      const auto [x, y, z] = conflict.position;
      conflict.position = {to_the_millimetre(x), to_the_millimetre(y), to_the_millimetre(z)};
      conflict.amount = to_the_millimetre(conflict.amount);
      conflicts.push_back(std::move(conflict));
    }
    return conflicts;
  }

 private:
  struct Place {
    Pass pass;
    Vec3 position;
  };

  bool has(Vec2 point) const {
    return point.x >= area_.min.x && point.x < area_.max.x && point.y >= area_.min.y &&
           point.y < area_.max.y;
  }

  void note(Conflict::Kind kind, std::vector<std::string> features, Vec3 position, double amount) {
    Conflict& worst = worst_[{floor_to_int(position.x / conflict_square),
                              floor_to_int(position.y / conflict_square), kind, features}];
    if (kind == Conflict::Kind::no_ground) amount += worst.amount;
    if (amount > worst.amount) worst = {kind, std::move(features), position, amount};
  }

  void check_lines(const Place& place) {
    const Vec2 at = plan(place.position);
    const Pass& own = place.pass;
    for (const Pass& other : neighbourhood_.passes_at(at, RunningSurface::widest_side_room)) {
      const double apart = std::abs(own.lateral) + std::abs(other.lateral);
      if (other.line == own.line && own.distance_from(*other.element, other.along) < 2 + apart)
        continue;
      const double above = meetings_.height(other, at) - place.position.z;
      const double step = std::abs(above + other.running().top() - own.running().top());
      const Pass& upper = above > 0 ? other : own;
      const Pass& lower = above > 0 ? own : other;
      // What hangs beside a line is in its way too.
      if (other.gap > 0 && (above > 0 || step <= highest_step ||
                            other.gap > other.running().side_room() - least_step))
        continue;
      std::vector names{upper.line->name(), lower.line->name()};
      if (other.line == own.line) names.pop_back();
      if (step <= highest_step) {
        std::ranges::sort(names);
        if (step > least_step) note(Conflict::Kind::step, names, place.position, step);
      } else if (const double lacking = room_over(lower) - std::abs(above);
                 lacking > to_metres(1)) {
        note(Conflict::Kind::clearance, names, place.position, lacking);
      }
    }
  }

  /// Inside a bend that is about as tight as a line is wide, its surface lies over itself. On a
  /// grade, that makes a step.
  void check_fold(const NearLine& near, const Element& element) {
    const double turn = cross(element.arrival, element.direction);
    const auto [left, right] = near.running().edges(element, 0);
    const double inner = ((turn > 0 ? left : right) + fold_margin) * mm_per_metre;
    if (turn == 0 || !has(in_metres(plan(element.start)))) return;
    const StationLine& line = near.alignment().line;
    const Vec2 edge = element.point(0, std::copysign(inner, turn));
    const double station = line.station_of(element);
    // The chords of any curve lie over each other a little, so it is measured over a metre.
    const double bend = length(line.at(station + mm_per_metre / 2).direction -
                               line.at(station - mm_per_metre / 2).direction);
    if (std::abs(turn) < sharpest_chord && bend * to_metres(inner) < 1) return;
    for (const Element* other : line.between(station - 2 * inner, station + 2 * inner)) {
      const auto [along, lateral] = other->local(edge);
      if (other->overshoot(along) > 0 || std::abs(lateral) > inner) continue;
      // A lone corner is mitred, which shares the step out between its two sides.
      const double least = other == line.before(element) ? least_mitred_step : least_step;
      const double step = to_metres(std::abs(other->height_at(along) - element.start.z));
      if (step > least) note(Conflict::Kind::step, {near.name()}, in_metres(element.start), step);
    }
  }

  /// Inside a neighbour's bend, the height that a surface is warped toward may jump; and a line
  /// that is far from the height of a junction must climb to it. `places` are three to a slice.
  void check_warps(std::span<const Place> places) {
    // Of the surface as x, and of its warp as y. A warp may also smooth a kink of the line's own.
    const auto slopes_between = [](const Place& from, const Place& to) {
      const double run = length(plan(to.position - from.position));
      const double rise = to.position.z - from.position.z;
      return Vec2{rise, rise - (to.pass.height - from.pass.height)} *
             (run > 0.3 && run < 1.5 ? 1 / run : NAN);
    };
    for (std::size_t i = 3; i + 3 < places.size(); ++i) {
      const Place& place = places[i];
      const Vec2 slopes = slopes_between(place, places[i + 3]);
      const Vec2 change = slopes - slopes_between(places[i - 3], place);
      const double steeper = std::abs(slopes.x) - std::abs(slopes.x - slopes.y);
      const bool is_middle = std::abs(place.pass.lateral) < -place.pass.gap;
      if (is_middle &&
          steeper > (place.pass.running().is_road() ? steepest_road_ramp : steepest_track_ramp)) {
        note(Conflict::Kind::ramp, {place.pass.line->name()}, place.position,
             std::abs(place.position.z - place.pass.height));
      }
      const double kink = std::min(std::abs(change.x), std::abs(change.y));
      if (kink > sharpest_kink)
        note(Conflict::Kind::step, {place.pass.line->name()}, place.position, kink);
    }
  }

  void check_plates(const Place& place) {
    if (place.pass.element->in_span) return;
    const Vec2 at = plan(place.position);
    for (const Earthwork* plate : plates_) {
      const double apart =
          std::abs(plate->height_on(at).value_or(place.position.z) - place.position.z);
      if (apart > plate_tolerance) {
        note(Conflict::Kind::overlap, {place.pass.line->name(), plate->info().name}, place.position,
             apart);
      }
    }
  }

  void check_rivers(const Place& place) {
    if (rivers_.empty() || is_underground(place.pass)) return;
    for (const ChannelPass& pass : passes_of(rivers_, plan(place.position), 0)) {
      const double lacking = pass.level + pass.clearance() - place.position.z;
      if (lacking > water_tolerance) {
        note(Conflict::Kind::water, {place.pass.line->name(), pass.course->info().name},
             place.position, lacking);
      }
    }
  }

  Result<void> check_ground(std::span<const Place> places, const BuildingSite& site) {
    std::vector<Vec2> points(places.size());
    std::ranges::transform(places, points.begin(), [](const Place& place) {
      return is_underground(place.pass) ? Vec2{NAN, NAN} : plan(place.position);
    });
    std::vector<double> ground(points.size());
    BERM_TRY(site.finished(points, ground));
    for (std::size_t i = 0; i < places.size(); ++i) {
      const auto& [pass, position] = places[i];
      const bool is_off_data =
          site.bounds && !overlap(*site.bounds, {plan(position), plan(position)});
      if (is_off_data ||
          (std::isnan(ground[i]) && !pass.element->in_span && !is_underground(pass))) {
        // A line may end on the very edge of the data.
        if (pass.along > 0 && pass.along < pass.element->length)
          note(Conflict::Kind::no_ground, {pass.line->name()}, position, 1.0 / 3);
        continue;
      }
      const double above = ground[i] - position.z - std::min(pass.running().top(), ballast_top);
      if (above > to_metres(1)) note(Conflict::Kind::buried, {pass.line->name()}, position, above);
    }
    return {};
  }

  Area area_;
  Neighbourhood neighbourhood_;
  Meetings meetings_;
  std::vector<const Earthwork*> plates_;
  std::vector<const Watercourse*> rivers_;
  std::map<std::tuple<std::int64_t, std::int64_t, Conflict::Kind, std::vector<std::string>>,
           Conflict>
      worst_;
};

}  // namespace

Result<std::vector<Conflict>> find_conflicts(Features features, const Area& area,
                                             const BuildingSite& site) {
  ConflictFinder finder(features, area);
  BERM_TRY(finder.follow_lines(site));
  return finder.take();
}

}  // namespace berm
