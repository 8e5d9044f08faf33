#pragma once

#include <berm/grid.hpp>
#include <berm/mesh.hpp>
#include <berm/result.hpp>

#include "ground/source.hpp"

namespace berm {

/// Meshes a tile from the posts of its own level; see Snapshot::mesh.
Result<Mesh> mesh_tile(const SurfaceSource& source, const Grid& grid, const MeshTile& tile,
                       const MeshSettings& settings = {});

}  // namespace berm
