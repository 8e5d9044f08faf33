#include "world/walls.hpp"

#include "base/try.hpp"
#include "ground/queries.hpp"
#include "world/feature_edits.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// A lower step is lost in the rounding of the posts.
constexpr double least_wall = 0.002;

}  // namespace

Result<std::vector<Wall>> find_walls(const Content& content, std::string_view name) {
  const Result<std::size_t> place = find_feature(content.features, name);
  BERM_TRY(place);
  const auto below = make_ground(content, *place);
  TileCache cache(0);
  const auto surface = std::make_unique<ResidentSurface>(content.grid, *below, cache);

  std::vector<Wall> walls;
  for (const Wall::Side side : {Wall::Side::left, Wall::Side::right}) {
    bool standing = false;
    const auto measure = [&](const RimPoint& rim) -> Result<void> {
      const auto found = sample_at(*surface, rim.position);
      BERM_TRY(found);
      const std::optional<Sample>& ground = *found;
      const double height =
          ground ? std::max(ground->height - rim.highest, rim.lowest - ground->height) : 0;
      if (height >= least_wall) {
        if (!standing) walls.push_back({.side = side, .from = rim.station});
        walls.back().to = rim.station;
        walls.back().max_height = std::max(walls.back().max_height, to_metres(to_mm(height)));
      }
      standing = height >= least_wall;
      return {};
    };
    BERM_TRY(content.features[*place]->walk_rim(side, content.grid.spacing, measure));
  }
  return walls;
}

}  // namespace berm
