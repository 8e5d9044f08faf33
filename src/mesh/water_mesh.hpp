#pragma once

#include <berm/mesh.hpp>

#include "mesh/tile_posts.hpp"

namespace berm {

/// The water over a tile's ground, at that tile's level. Empty if none of it shows.
Result<WaterMesh> mesh_water(const SurfaceSource& water, const Grid& grid, const TilePosts& ground);

}  // namespace berm
