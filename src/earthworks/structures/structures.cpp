#include "earthworks/structures/structures.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"
#include "earthworks/walls.hpp"

namespace berm {
namespace {

/// A lower step is left as ground, in metres.
constexpr double least_built_wall = 0.4;

/// Thick enough to hide the cells that make the step.
void add_wall(std::span<const Vec3> top, std::span<const Vec3> foot, double coping, double spacing,
              StructureBuilder& builder) {
  if (top.size() < 2) return;
  const double half = step_width * spacing;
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
  for (const auto& [from, to] : stretches)
    add_running_surface(alignment, from, to, site.spacing, builder);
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

/// Those that are high enough to be built.
Result<std::vector<Wall>> built_walls(const Earthwork& feature, const BuildingSite& site,
                                      const Area& area) {
  Result<std::vector<Wall>> walls = find_walls(feature, site, grown(area, 4 * site.spacing));
  BERM_TRY(walls);
  std::erase_if(*walls, [](const Wall& wall) { return wall.max_height < least_built_wall; });
  return walls;
}

void add_plain_wall(const Wall& wall, double spacing, StructureBuilder& builder) {
  // An abutment stays under the deck.
  add_wall(wall.top, wall.foot, wall.kind == Wall::Kind::abutment ? 0.01 : 0.15, spacing, builder);
}

}  // namespace

Result<void> build_walls(const Earthwork& feature, const BuildingSite& site, const Area& area,
                         std::vector<Structure>& structures) {
  StructureBuilder builder(feature.info().name, area, structures);
  const Result<std::vector<Wall>> walls = built_walls(feature, site, area);
  BERM_TRY(walls);
  for (const Wall& wall : *walls) add_plain_wall(wall, site.spacing, builder);
  return {};
}

Result<void> build_line(const Earthwork& feature, const Alignment& alignment,
                        const BuildingSite& site, const Area& area,
                        std::vector<Structure>& structures) {
  StructureBuilder builder(feature.info().name, area, structures);
  const Result<std::vector<Wall>> walls = built_walls(feature, site, area);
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

}  // namespace berm
