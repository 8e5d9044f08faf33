#pragma once

#include <span>

#include <berm/block_mesh.hpp>

#include "blocks/block_set.hpp"

namespace berm {

ChunkMeshes triangles_of(std::span<const BlockFace> faces, ChunkKey key, const BlockGrid& grid,
                         const BlockTable& table);

}  // namespace berm
