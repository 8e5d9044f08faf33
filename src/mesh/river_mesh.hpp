#pragma once

#include <berm/mesh.hpp>

#include "features/watercourse.hpp"
#include "mesh/tile_posts.hpp"

namespace berm {

/// Gives each vertex of a tile of level 0 its flow, if any has one.
void add_flow(Watercourses rivers, double spacing, WaterMesh& water);

/// Adds rivers to a coarser tile, whose posts are too far apart to hold them.
void add_river_ribbons(Watercourses rivers, const Grid& grid, const TilePosts& ground,
                       WaterMesh& water);

}  // namespace berm
