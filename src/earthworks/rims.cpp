// The lines along which a corridor's effect stops short: its two sides, and the ends of its spans.

#include "base/try.hpp"
#include "earthworks/alignment.hpp"

namespace berm {
namespace {

/// Stretches that overlap by less, as those of a smooth curve do, share one rim.
constexpr double least_overlap_mm = 500;

/// Inside a bend, one stretch's reach may end among the batters of another, which is no rim.
bool is_among_batters(const Alignment& alignment, Vec2 at) {
  const Section& section = alignment.section;
  return std::ranges::any_of(
      alignment.line.near({at, at}, section.radius()), [&](const Element* other) {
        const Vec2 local = other->local(at);
        const double inside = section.half_width(local.y) +
                              other->reach_at(section.reach, local.x, local.y) - std::abs(local.y);
        return !other->in_span && other->overshoot(local.x) == 0 && inside > least_overlap_mm;
      });
}

RimPoint point_of(const Alignment& alignment, const Element& element, double along,
                  double lateral) {
  const Section& section = alignment.section;
  const double gap = std::max(0.0, std::abs(lateral) - section.half_width(lateral));
  const double z = element.height_at(along);
  return {in_metres(plan(element.start) + element.direction * along +
                    left_of(element.direction) * lateral),
          to_metres(round_to_int(alignment.line.station_of(element) + along)),
          to_metres(section.lowest(z, gap)), to_metres(section.highest(z, gap))};
}

double rim_offset(const Section& section, const Element& element, double along, double leftward) {
  return leftward *
         (section.half_width(leftward) + element.reach_at(section.reach, along, leftward));
}

/// Collects a side's points into rims, each of one kind.
class SideWalk {
 public:
  SideWalk(const Alignment& alignment, Wall::Side side, const VisitRim& visit)
      : alignment_(alignment), rim_{.side = side}, visit_(visit) {}

  Result<void> run(double step) {
    const double leftward = rim_.side == Wall::Side::left ? 1 : -1;
    const double reach = alignment_.section.reach;
    for (const Element& element : alignment_.line.elements()) {
      if (element.in_span) {
        BERM_TRY(flush());
        continue;
      }
      const std::int64_t steps = ceil_to_int(element.length / step);
      // On a smooth curve, one element's end is the next one's start.
      const bool goes_on = !rim_.points.empty() && dot(element.arrival, element.direction) > 0.999;
      for (std::int64_t i = goes_on ? 1 : 0; i <= steps; ++i) {
        const double along = element.length * static_cast<double>(i) / static_cast<double>(steps);
        const RimPoint point = point_of(alignment_, element, along,
                                        rim_offset(alignment_.section, element, along, leftward));
        const bool is_folded = element.reach_at(reach, along, leftward) < reach;
        BERM_TRY(add(point, is_folded ? Wall::Kind::portal_fold : Wall::Kind::retaining));
      }
    }
    return flush();
  }

 private:
  Result<void> add(const RimPoint& point, Wall::Kind kind) {
    if (is_among_batters(alignment_, point.position * mm_per_metre)) return flush();
    if (kind != rim_.kind && !rim_.points.empty()) {
      // The two meet at the point where the fold has its whole reach.
      if (rim_.kind == Wall::Kind::portal_fold) rim_.points.push_back(point);
      const RimPoint joint = rim_.points.back();
      BERM_TRY(flush());
      if (kind == Wall::Kind::portal_fold) rim_.points.push_back(joint);
    }
    rim_.kind = kind;
    rim_.points.push_back(point);
    return {};
  }

  Result<void> flush() {
    Result<void> visited = rim_.points.empty() ? Result<void>() : visit_(rim_);
    rim_.points.clear();
    return visited;
  }

  const Alignment& alignment_;
  Rim rim_;
  const VisitRim& visit_;
};

/// Across the end of an element that touches a span, from left to right.
Rim end_of(const Alignment& alignment, const Element& element, double along, Span::Kind kind,
           double step) {
  Rim rim{kind == Span::Kind::tunnel ? Wall::Kind::face : Wall::Kind::abutment, Wall::Side::across};
  const double left = rim_offset(alignment.section, element, along, 1);
  const double right = rim_offset(alignment.section, element, along, -1);
  rim.points.push_back(point_of(alignment, element, along, left));
  for (std::int64_t i = ceil_to_int(left / step) - 1; static_cast<double>(i) * step > right; --i)
    rim.points.push_back(point_of(alignment, element, along, static_cast<double>(i) * step));
  rim.points.push_back(point_of(alignment, element, along, right));
  return rim;
}

}  // namespace

Result<void> Alignment::walk_rims(double step, const VisitRim& visit) const {
  step *= mm_per_metre;
  for (const Wall::Side side : {Wall::Side::left, Wall::Side::right}) {
    BERM_TRY(SideWalk(*this, side, visit).run(step));
  }
  for (const Span& span : spans) {
    const Element& before = line.elements()[line.index_at(rounded_mm(span.from) - 1)];
    const Element& after = line.elements()[line.index_at(rounded_mm(span.to) + 1)];
    if (!before.in_span) {
      BERM_TRY(visit(end_of(*this, before, before.length, span.kind, step)));
    }
    if (!after.in_span) {
      BERM_TRY(visit(end_of(*this, after, 0, span.kind, step)));
    }
  }
  return {};
}

}  // namespace berm
