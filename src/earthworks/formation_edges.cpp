#include "earthworks/formation_edges.hpp"

#include "base/try.hpp"
#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {
namespace {

FormationEdge edge_at(const Alignment& alignment, const Slice& slice, double lateral,
                      Vec2 outward) {
  const Flank flank = slice.element->flank_at(slice.along, lateral);
  const Vec2 at = slice.point(lateral);
  return {{at.x, at.y, slice.height(lateral)},
          outward,
          to_metres(round_to_int(alignment.line.station_of(*slice.element) + slice.along)),
          flank.cut_slope,
          // Nothing holds up the side of a deck.
          slice.element->in_span ? 0 : flank.fill_slope};
}

FormationEdge side_of(const Alignment& alignment, const Slice& slice, double side) {
  const RunningSurface& running = alignment.running;
  const double bed = slice.edges.on(side) + running.side_room() + running.verge;
  const double half =
      slice.element->in_span ? bed : to_metres(slice.element->half_width_at(slice.along, side));
  FormationEdge edge =
      edge_at(alignment, slice, side * half, left_of(slice.element->direction) * side);
  edge.shoulder = half - slice.edges.on(side);
  edge.verge = std::min(edge.shoulder, running.side_room() + running.verge);
  return edge;
}

std::vector<FormationEdge> end_of(const Alignment& alignment, const Slice& slice, double step) {
  const Element& element = *slice.element;
  const double left = to_metres(element.half_width_at(slice.along, 1));
  const double right = to_metres(element.half_width_at(slice.along, -1));
  const std::int64_t steps = 1 + floor_to_int((left + right) / step);
  std::vector<FormationEdge> points;
  for (std::int64_t i = 0; i <= steps; ++i) {
    const double lateral = mix(left, -right, static_cast<double>(i) / static_cast<double>(steps));
    FormationEdge& edge = points.emplace_back(
        edge_at(alignment, slice, lateral, element.direction * (slice.along > 0 ? 1 : -1)));
    edge.shoulder = edge.verge = alignment.running.verge;
    edge.position = edge.position + Vec3{edge.outward.x, edge.outward.y, 0} * edge.verge;
  }
  return points;
}

}  // namespace

Result<void> walk_formation_edges(const Alignment& alignment, const Area& area, double step,
                                  const VisitEdge& visit) {
  const std::vector<Slice> slices =
      NearLine(alignment, area).slices_in(grown(area, alignment.widest_side), step);
  for (const auto& [side, leftward] : {std::pair(Wall::Side::left, 1), {Wall::Side::right, -1}}) {
    std::vector<FormationEdge> run;
    for (const Slice& slice : slices) {
      if (alignment.span_of(*slice.element) == Span::Kind::tunnel) continue;
      const FormationEdge edge = side_of(alignment, slice, leftward);
      if (!run.empty() && edge.station - run.back().station > 2 * step) {
        BERM_TRY(visit(side, run));
        run.clear();
      }
      run.push_back(edge);
    }
    BERM_TRY(visit(side, run));
  }
  for (const Slice& slice : slices) {
    const bool is_end = slice.along == 0 || slice.along == slice.element->length;
    if (is_end && !slice.element->in_span)
      BERM_TRY(visit(Wall::Side::across, end_of(alignment, slice, step)));
  }
  return {};
}

}  // namespace berm
