#include "earthworks/structures/structures.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"
#include "earthworks/walls.hpp"

namespace berm {
namespace {

/// A lower step is left as ground, in metres.
constexpr double least_built_wall = 0.4;

/// Half of the thickness of a wall on coarse ground, in its cells. It leaves only corners of the
/// step bare.
constexpr double coarse_wall = 0.75;

/// Thick enough to hide the cells that make the step.
void add_wall(std::span<const Vec3> top, std::span<const Vec3> foot, double coping, double spacing,
              StructureBuilder& builder) {
  if (top.size() < 2) return;
  const auto& coarse = builder.coarse();
  const double half = std::max(step_width * spacing, coarse ? coarse_wall * coarse->cell : 0);
  std::vector<std::array<Vec3, 4>> ribs;
  for (std::size_t i = 0; i < top.size(); ++i) {
    const Vec2 run = plan(top[std::min(i + 1, top.size() - 1)] - top[i == 0 ? 0 : i - 1]);
    const Frame frame{top[i], left_of(run) * (1 / std::max(length(run), 1e-9))};
    const double depth = foot[i].z - top[i].z - 2 * half;
    ribs.push_back({frame.point({half, depth}), frame.point({half, coping}),
                    frame.point({-half, coping}), frame.point({-half, depth})});
  }
  constexpr auto masonry = Structure::Material::masonry;
  for (std::size_t i = 1; i < ribs.size(); ++i) {
    for (std::size_t side = 1; side < 4; ++side) {
      builder.add_face(
          masonry, {ribs[i - 1][side - 1], ribs[i - 1][side], ribs[i][side], ribs[i][side - 1]});
    }
  }
  builder.add_face(masonry, {ribs.front()[3], ribs.front()[2], ribs.front()[1], ribs.front()[0]});
  builder.add_face(masonry, {ribs.back()[0], ribs.back()[1], ribs.back()[2], ribs.back()[3]});
}

/// A portal stands in the middle of a face, and leaves it two wings.
void add_face_wall(const Wall& wall, const Alignment& alignment, double spacing,
                   StructureBuilder& builder) {
  const std::span<const Mouth> mouths = alignment.mouths;
  const auto mouth =
      std::ranges::lower_bound(mouths, rounded_mm(wall.from) - 1, {}, &Mouth::boundary);
  const bool has_portal = mouth != mouths.end() && mouth->boundary <= rounded_mm(wall.from) + 1;
  const Frame frame = Frame::at(alignment.line, wall.from);
  const double half = has_portal ? portal_half_width(*mouth, spacing) - spacing : -HUGE_VAL;
  for (const double side : {1, -1}) {
    std::vector<Vec3> top;
    std::vector<Vec3> foot;
    for (std::size_t i = 0; i < wall.top.size(); ++i) {
      const double lateral = side * dot(plan(wall.top[i] - frame.position), frame.left);
      if (lateral < std::max(half, -to_metres(1))) continue;
      top.push_back(wall.top[i]);
      foot.push_back(wall.foot[i]);
    }
    add_wall(top, foot, 0.15, spacing, builder);
  }
}

/// The stretches of a line that come near an area, as pairs of stations.
std::vector<std::array<double, 2>> stretches_in(const StationLine& line, const Area& area) {
  std::vector<std::array<double, 2>> stretches;
  for (const Element* element : line.near(in_mm(area), 0)) {
    const auto along = [&](Vec2 corner) {
      return std::clamp(element->local(corner * mm_per_metre).x, 0.0, element->length);
    };
    const auto [first, last] =
        std::minmax({along(area.min), along(area.max), along({area.min.x, area.max.y}),
                     along({area.max.x, area.min.y})});
    const double from = to_metres(line.station_of(*element) + first);
    if (stretches.empty() || from > stretches.back()[1] + to_metres(1))
      stretches.push_back({from, from});
    stretches.back()[1] = to_metres(line.station_of(*element) + last);
  }
  std::erase_if(stretches, [](const auto& stretch) { return stretch[1] - stretch[0] < 0.01; });
  return stretches;
}

/// Coarse ground may stand above a running surface, which then lies on top of it, except in a
/// tunnel.
void add_stretch(const Alignment& alignment, double from, double to, double spacing,
                 StructureBuilder& builder) {
  const auto add_up_to = [&](double end, bool is_in_the_open) {
    builder.set_draping(is_in_the_open);
    if (end - from > 0.001) add_running_surface(alignment, from, end, spacing, builder);
    from = std::max(from, end);
  };
  for (const Span& span : alignment.corridor.spans) {
    if (!builder.coarse() || span.kind != Span::Kind::tunnel || span.from >= to) continue;
    add_up_to(span.from, true);
    add_up_to(std::min(span.to, to), false);
  }
  add_up_to(to, true);
  builder.set_draping(false);
}

Result<void> add_line(const Alignment& alignment, const BuildingSite& site,
                      StructureBuilder& builder) {
  const StationLine& line = alignment.line;
  const auto [left, right] = widest(line.station_tables().sections, line.start(), line.end());
  double margin = std::max(left, right) + 10 + 2 * site.spacing;
  for (const Mouth& mouth : alignment.mouths) {
    margin = std::max(margin, portal_half_width(mouth, site.spacing) +
                                  to_metres(std::abs(mouth.facade - mouth.boundary)) + 1);
  }
  const auto stretches = stretches_in(alignment.line, grown(builder.area(), margin));
  for (const auto& [from, to] : stretches) add_stretch(alignment, from, to, site.spacing, builder);
  for (const Span& span : alignment.corridor.spans) {
    if (std::ranges::none_of(stretches, [&](const auto& stretch) {
          return stretch[0] <= span.to && stretch[1] >= span.from;
        }))
      continue;
    BERM_TRY((span.kind == Span::Kind::bridge ? add_bridge : add_tunnel)(alignment, span, site,
                                                                         builder));
  }
  return {};
}

/// Leaves out the points that the top of a wall would pass within some metres of anyway. Its foot
/// is lowered to stay in the ground.
void straighten(Wall& wall, double tolerance) {
  const auto is_straight = [&](std::size_t from, std::size_t to) {
    const Vec3 run = wall.top[to] - wall.top[from];
    return std::ranges::all_of(std::span(wall.top).subspan(from, to - from), [&](Vec3 point) {
      return length(cross(point - wall.top[from], run)) <= tolerance * length(run);
    });
  };
  constexpr std::size_t longest_run = 16;
  Wall kept{wall.kind,       wall.side,          wall.from,          wall.to,
            wall.max_height, {wall.top.front()}, {wall.foot.front()}};
  for (std::size_t from = 0, to = 1; to < wall.top.size(); from = to++) {
    while (to + 1 < wall.top.size() && to - from < longest_run && is_straight(from, to + 1)) ++to;
    const double lowest =
        std::ranges::min(std::span(wall.foot).subspan(from, to - from + 1), {}, &Vec3::z).z;
    kept.foot.back().z = std::min(kept.foot.back().z, lowest);
    kept.top.push_back(wall.top[to]);
    kept.foot.push_back({wall.foot[to].x, wall.foot[to].y, lowest});
  }
  wall = std::move(kept);
}

/// Those that are high enough to be built, and on coarse ground to be seen.
Result<std::vector<Wall>> built_walls(const Earthwork& feature, const BuildingSite& site,
                                      const BuildScope& scope) {
  const BuildingSite seen =
      scope.coarse ? BuildingSite{scope.coarse->cell, scope.coarse->below} : site;
  Result<std::vector<Wall>> walls =
      find_walls(feature, seen, grown(scope.area, wall_reach(seen.spacing)));
  BERM_TRY(walls);
  const double least = std::max(least_built_wall, (seen.spacing - site.spacing) / 4);
  std::erase_if(*walls, [&](const Wall& wall) { return wall.max_height < least; });
  for (Wall& wall : *walls) {
    if (scope.coarse && wall.kind != Wall::Kind::face) straighten(wall, seen.spacing / 4);
  }
  return walls;
}

void add_plain_wall(const Wall& wall, double spacing, StructureBuilder& builder) {
  // An abutment stays under the deck.
  add_wall(wall.top, wall.foot, wall.kind == Wall::Kind::abutment ? 0.01 : 0.15, spacing, builder);
}

}  // namespace

Result<void> build_walls(const Earthwork& feature, const BuildingSite& site,
                         const BuildScope& scope, std::vector<Structure>& structures) {
  StructureBuilder builder(feature.info().name, scope, structures);
  const Result<std::vector<Wall>> walls = built_walls(feature, site, scope);
  BERM_TRY(walls);
  for (const Wall& wall : *walls) add_plain_wall(wall, site.spacing, builder);
  return {};
}

Result<void> build_line(const Earthwork& feature, const Alignment& alignment,
                        const BuildingSite& site, const BuildScope& scope,
                        std::vector<Structure>& structures) {
  StructureBuilder builder(feature.info().name, scope, structures);
  const Result<std::vector<Wall>> walls = built_walls(feature, site, scope);
  BERM_TRY(walls);
  for (const Wall& wall : *walls) {
    if (wall.kind == Wall::Kind::face) {
      add_face_wall(wall, alignment, site.spacing, builder);
    } else {
      add_plain_wall(wall, site.spacing, builder);
    }
  }
  return add_line(alignment, site, builder);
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
