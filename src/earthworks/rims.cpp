// The outer rims are walked along each side of the line at the end of the batters' reach, with an
// arc round the outside of each corner and each end, and straight across wherever a span begins. A
// point that falls among the batters of another stretch is no rim, and breaks the run.

#include "earthworks/rims.hpp"

#include <utility>

#include "base/angles.hpp"
#include "base/try.hpp"
#include "earthworks/stretches.hpp"

namespace berm {
namespace {

/// Stretches that overlap by less, as those of a smooth curve do, share one rim.
constexpr double least_overlap_mm = 500;

/// How far to one side of the line an element's batter may run.
double rim_offset(const Element& element, double along, double leftward) {
  const Flank flank = element.flank_at(along, leftward);
  return leftward * (flank.half_width +
                     element.reach_at(along, flank) * length(Vec2{1, element.flare(leftward)}));
}

/// One stretch's reach may end among the batters of another, which is no rim.
bool is_among_batters(const StationLine& line, Vec2 at) {
  return std::ranges::any_of(line.near({at, at}, line.radius()), [&](const Element* other) {
    const Vec2 local = other->local(at);
    return !other->in_span && other->overshoot(local.x) == 0 &&
           std::abs(rim_offset(*other, local.x, std::copysign(1, local.y))) - std::abs(local.y) >
               least_overlap_mm;
  });
}

/// Collects points into rims, each of one kind.
class RimWalk {
 public:
  RimWalk(const StationLine& line, double step, Wall::Side side, const VisitRim& visit)
      : line_(line), step_(step), rim_{.side = side}, visit_(visit) {}

  Result<void> along_side(Elements elements) {
    const double leftward = rim_.side == Wall::Side::left ? 1 : -1;
    double reached = 0;
    for (const Element* element : elements) {
      const double start = line_.station_of(*element);
      if (element->in_span || start > std::exchange(reached, start + element->length) + 1) {
        BERM_TRY(flush());
      }
      if (!element->in_span) {
        BERM_TRY(beside(*element, leftward));
      }
    }
    return flush();
  }

  /// From left to right, at the end of an element that touches a span.
  Result<void> across(const Element& element, double along, Wall::Kind kind) {
    const double left = rim_offset(element, along, 1);
    const double right = rim_offset(element, along, -1);
    rim_.kind = kind;
    const auto add_at = [&](double lateral) {
      rim_.points.push_back(point_of(element, element.point(along, lateral)));
    };
    add_at(left);
    for (std::int64_t i = ceil_to_int(left / step_) - 1; static_cast<double>(i) * step_ > right;
         --i)
      add_at(static_cast<double>(i) * step_);
    add_at(right);
    return flush();
  }

  /// From left to right, round an end of the line; `outward` is -1 at its start and 1 at its end.
  Result<void> round_end(const Element& element, double outward) {
    const double along = outward > 0 ? element.length : 0;
    const Flank left = element.flank_at(along, 1);
    const Flank right = element.flank_at(along, -1);
    const Vec2 ahead = element.direction * outward;
    const Vec2 aside = left_of(element.direction);
    const Vec2 left_corner = element.point(along, left.half_width);
    const Vec2 right_corner = element.point(along, -right.half_width);
    const Vec2 first = left_corner + ahead * element.reach_at(along, left);
    const Vec2 last = right_corner + ahead * element.reach_at(along, right);
    BERM_TRY(arc(element, left_corner, element.reach_at(along, left), aside, ahead));
    const std::int64_t steps = ceil_to_int(length(last - first) / step_);
    for (std::int64_t i = 1; i < steps; ++i) {
      BERM_TRY(add(element,
                   first + (last - first) * (static_cast<double>(i) / static_cast<double>(steps))));
    }
    BERM_TRY(arc(element, right_corner, element.reach_at(along, right), ahead, aside * -1));
    return flush();
  }

 private:
  Result<void> beside(const Element& element, double leftward) {
    const double first = rim_offset(element, 0, leftward);
    // On a smooth curve, one element's end is the next one's start.
    const double parting = length(element.direction - element.arrival) * std::abs(first);
    const bool goes_on = !rim_.points.empty() && parting < step_ / 2;
    if (!goes_on && cross(element.arrival, element.direction) * leftward < 0) {
      BERM_TRY(arc(element, plan(element.start), std::abs(first),
                   left_of(element.arrival) * leftward, left_of(element.direction) * leftward));
    }
    const double widening = rim_offset(element, element.length, leftward) - first;
    const std::int64_t steps = ceil_to_int(
        (element.varies ? length(Vec2{element.length, widening}) : element.length) / step_);
    for (std::int64_t i = goes_on ? 1 : 0; i <= steps; ++i) {
      const double along = element.length * static_cast<double>(i) / static_cast<double>(steps);
      const Flank flank = element.flank_at(along, leftward);
      BERM_TRY(add(element, element.point(along, rim_offset(element, along, leftward)),
                   element.reach_at(along, flank) < flank.reach ? Wall::Kind::portal_fold
                                                                : Wall::Kind::retaining));
    }
    return {};
  }

  /// The short way from one direction to another.
  Result<void> arc(const Element& element, Vec2 middle, double radius, Vec2 from, Vec2 to) {
    const double turn = angle_of({dot(from, to), cross(from, to)});
    const std::int64_t steps = 1 + floor_to_int(std::abs(turn) * radius / step_);
    for (std::int64_t i = 0; i <= steps; ++i) {
      const Vec2 turned = direction_at(turn * static_cast<double>(i) / static_cast<double>(steps));
      BERM_TRY(
          add(element, middle + (from * turned.x + left_of(from) * turned.y) * radius, rim_.kind));
    }
    return {};
  }

  RimPoint point_of(const Element& element, Vec2 at) const {
    const auto [low, high] = height_limits_of(nearest_approach(element, at));
    const double along = std::clamp(element.local(at).x, 0.0, element.length);
    return {in_metres(at),
            to_metres(round_to_int(line_.station_of(element) + along)),
            {to_metres(low), to_metres(high)}};
  }

  Result<void> add(const Element& element, Vec2 at, Wall::Kind kind = Wall::Kind::retaining) {
    if (is_among_batters(line_, at)) return flush();
    const RimPoint point = point_of(element, at);
    if (kind != rim_.kind && !rim_.points.empty()) {
      // The two meet at the point where the fold has its whole reach.
      if (rim_.kind == Wall::Kind::portal_fold) rim_.points.push_back(point);
      const RimPoint joint = rim_.points.back();
      BERM_TRY(flush());
      if (kind == Wall::Kind::portal_fold) rim_.points.push_back(joint);
    }
    rim_.kind = kind;
    if (rim_.points.empty() ||
        length(point.position - rim_.points.back().position) > to_metres(hair_mm))
      rim_.points.push_back(point);
    return {};
  }

  Result<void> flush() {
    Result<void> visited = rim_.points.empty() ? Result<void>() : visit_(rim_);
    rim_ = {.side = rim_.side};
    return visited;
  }

  const StationLine& line_;
  double step_;
  Rim rim_;
  const VisitRim& visit_;
};

}  // namespace

Result<void> walk_outer_rims(const StationLine& line, Elements elements, double step,
                             const VisitRim& visit) {
  for (const Wall::Side side : {Wall::Side::left, Wall::Side::right}) {
    BERM_TRY(RimWalk(line, step, side, visit).along_side(elements));
  }
  RimWalk walk(line, step, Wall::Side::across, visit);
  const auto kind_beyond = [&](double station) {
    const std::vector<Gap>& gaps = line.station_tables().gaps;
    const auto gap =
        std::ranges::lower_bound(gaps.begin(), gaps.end() - 1, station - 1, {}, &Gap::to);
    return gap->kind == Span::Kind::tunnel ? Wall::Kind::face : Wall::Kind::abutment;
  };
  for (const Element* element : elements) {
    if (element->in_span) continue;
    const double start = line.station_of(*element);
    if (element->starts_line()) {
      BERM_TRY(walk.round_end(*element, -1));
    } else if (element->after_span && line.element_at(start - hair_mm).in_span) {
      BERM_TRY(walk.across(*element, 0, kind_beyond(start)));
    }
    const double end = start + element->length;
    if (element->ends_line) {
      BERM_TRY(walk.round_end(*element, 1));
    } else if (element->before_span && line.element_at(end + hair_mm).in_span) {
      BERM_TRY(walk.across(*element, element->length, kind_beyond(end)));
    }
  }
  return {};
}

}  // namespace berm
