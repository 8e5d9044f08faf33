#include "stream/tile_structures.hpp"

#include <cmath>

#include "base/try.hpp"
#include "ground/trail.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// The higher of a tile's own triangles and of its parent's, toward which it morphs.
double top_of(const TilePosts& ground, Vec2 at) {
  const auto clamped = [](double cells) {
    return std::clamp<std::int64_t>(floor_to_int(cells), 0, tile_cells - 1);
  };
  const Cell cell{clamped(at.x), clamped(at.y)};
  const int west = static_cast<int>(cell.x / 2 * 2);
  const int south = static_cast<int>(cell.y / 2 * 2);
  const std::array coarser{*ground.post(west, south), *ground.post(west + 2, south),
                           *ground.post(west, south + 2), *ground.post(west + 2, south + 2)};
  return std::fmax(height_among(ground.post(0, 0), bordered_posts, at, cell),
                   height_among(coarser.data(), 2, {(at.x - west) / 2, (at.y - south) / 2}, {}));
}

}  // namespace

Result<std::vector<Structure>> structures_on(const Content& content, const TilePosts& ground) {
  const Grid& grid = content.grid;
  const Area tile = area_of(grid, box_of(ground.key));
  BuildScope scope{shared(tile, whole_area(content))};
  std::vector<Structure> structures;
  if (is_empty(scope.area)) return structures;
  const double cell = spacing_at(grid, ground.key.level);
  const auto near = features_of(content.features.near(grown(scope.area, 2 * cell)));
  BERM_TRY(near);
  const int level = ground.key.level;
  const GroundAt finished = finished_ground(content);
  const GroundAt coarsely_finished = finished_ground(content, level);
  for (const StackedFeature& feature : *near) {
    if (level > 0) {
      scope.coarse = {tile.min, cell, trail_below(content, feature.label, level), coarsely_finished,
                      [&](Vec2 at) { return top_of(ground, (at - tile.min) * (1 / cell)); }};
    }
    BERM_TRY(feature->build(site_among(content, trail_below(content, feature.label), finished),
                            scope, structures));
  }
  return structures;
}

}  // namespace berm
