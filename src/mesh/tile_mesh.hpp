#pragma once

#include <berm/grid.hpp>
#include <berm/mesh.hpp>
#include <berm/result.hpp>

#include "mesh/tile_posts.hpp"

namespace berm {

Result<void> validate(const MeshTile& tile);

/// See Snapshot::mesh. `ground` was read from `source`.
Result<Mesh> mesh_tile(const SurfaceSource& source, const Grid& grid, const TilePosts& ground,
                       const MeshTile& tile, const MeshSettings& settings);

}  // namespace berm
