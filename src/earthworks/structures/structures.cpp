#include "earthworks/structures/structures.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

/// On ground with wider cells than this, in metres, each feature is built as if it were alone.
constexpr double widest_junction_cell = 4;

/// Among neighbours, a wider area is built in parts.
constexpr double widest_shared_area = 300;

/// Coarse ground may stand above a running surface, which then lies on top of it, except in a
/// tunnel.
void add_stretch(const LineWork& work, Stretch stretch,
                 const std::function<void(double, double)>& add) {
  auto [from, to] = stretch;
  const auto add_up_to = [&, &start = from](double end, bool is_in_the_open) {
    work.builder.set_draping(is_in_the_open);
    if (end - start > 0.001) add(start, end);
    start = std::max(start, end);
  };
  for (const Span& span : spans_along(work.alignment, {&stretch, 1})) {
    if (!work.builder.coarse() || span.kind != Span::Kind::tunnel || span.from >= to) continue;
    add_up_to(span.from, true);
    add_up_to(std::min(span.to, to), false);
  }
  add_up_to(to, true);
  work.builder.set_draping(false);
}

Result<void> add_line(const LineWork& work) {
  const Alignment& alignment = work.alignment;
  double margin = alignment.widest_side + 10 + 2 * work.site.spacing;
  for (const Mouth& mouth : alignment.mouths) {
    margin = std::max(margin, portal_half_width(mouth, work.site.spacing) +
                                  to_metres(std::abs(mouth.facade - mouth.boundary)) + 1);
  }
  const std::vector<Stretch> stretches =
      stretches_in(alignment.line, grown(work.builder.area(), margin));
  if (stretches.empty()) return {};
  const EachStretch each_stretch = [&](const std::function<void(double, double)>& add) {
    for (const Stretch& stretch : stretches) add_stretch(work, stretch, add);
  };
  if (alignment.running.is_track()) add_track(work, each_stretch);
  if (alignment.running.is_road()) add_road(work, each_stretch);
  for (const Span& span : spans_along(alignment, stretches)) {
    if (std::ranges::none_of(stretches, [&](const Stretch& stretch) {
          return stretch[0] <= span.to && stretch[1] >= span.from;
        }))
      continue;
    BERM_TRY((span.kind == Span::Kind::bridge ? add_bridge : add_tunnel)(work, span));
  }
  add_culverts(work);
  return add_overpasses(work);
}

}  // namespace

Result<void> build_earthwork(const Earthwork& feature, const BuildingSite& site,
                             const BuildScope& scope, std::vector<Structure>& structures) {
  const double cell = scope.coarse ? scope.coarse->cell : site.spacing;
  const Area area = shared(scope.area, grown(feature.info().area, wall_reach(cell)));
  if (is_empty(area) || !feature.reaches(grown(area, wall_reach(cell)))) return {};
  const bool is_detailed = site.features && (!scope.coarse || cell <= widest_junction_cell);
  const auto is_small = [&](const Area& part) {
    return std::max(extent(part).x, extent(part).y) <=
           std::max(widest_shared_area, tile_cells * cell);
  };
  const Area surveyed = is_small(scope.area) ? scope.area : area;
  const bool is_surveyed = scope.junctions && scope.junctions->area() == surveyed;
  Result<std::vector<const Feature*>> features = std::vector<const Feature*>();
  if (is_detailed && !is_surveyed)
    features = site.features(grown(surveyed, JunctionSurvey::margin));
  BERM_TRY(features);

  const auto axis = extent(area).x > extent(area).y ? &Vec2::x : &Vec2::y;
  if (features->size() > 1 && !is_small(area)) {
    for (const auto end : {&Area::max, &Area::min}) {
      Area half = area;
      Vec2& corner = half.*end;
      corner.*axis = centre(area).*axis;
      BERM_TRY(build_earthwork(feature, site, {half, scope.coarse}, structures));
    }
    return {};
  }

  BuildingSite seen = site;
  if (!is_detailed) seen.features = {};
  if (!is_surveyed) scope.junctions = std::make_shared<JunctionSurvey>(*features, surveyed);
  const Surroundings surroundings(*scope.junctions, feature, area);
  StructureBuilder builder(feature.info().name, scope, structures);
  BERM_TRY(add_walls(feature, seen, surroundings, builder));
  const Alignment* alignment = feature.alignment();
  return alignment != nullptr ? add_line({*alignment, seen, surroundings, builder})
                              : Result<void>();
}

double wall_reach(double spacing) { return 4 * spacing; }

double line_footing_reach(const Alignment& alignment, const Area& changed, double spacing) {
  const StationLine& line = alignment.line;
  double reach = wall_reach(spacing);
  for (const Element* element : line.near(in_mm(changed), line.radius())) {
    if (!element->in_span) continue;
    // A pier is as deep as its lowest corner needs, and a hood as high as its highest.
    const double start = line.station_of(*element);
    const auto [left, right] =
        widest(line.station_tables().sections, start, start + element->length);
    reach = std::max(reach, left + right + wall_reach(spacing));
    const auto mouth = std::ranges::upper_bound(alignment.mouths, start + 1, {}, &Mouth::boundary);
    if (mouth != alignment.mouths.end()) reach = std::max(reach, hood_reach(*mouth, spacing));
    if (mouth != alignment.mouths.begin()) reach = std::max(reach, hood_reach(mouth[-1], spacing));
  }
  return reach;
}

}  // namespace berm
