#pragma once

#include <array>
#include <vector>

#include <berm/block_mesh.hpp>

#include "blocks/block_set.hpp"
#include "blocks/chunk.hpp"

namespace berm {

/// A step from a chunk to itself or to one of the 26 about it: -1, 0 or 1 along each axis.
struct ChunkStep {
  int x = 0;
  int y = 0;
  int z = 0;

  static constexpr int count = 27;
  static constexpr ChunkStep numbered(int number) {
    return {number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1};
  }

  ChunkKey from(ChunkKey key) const { return {key.x + x, key.y + y, key.z + z}; }

  /// Whether the chunk that it leads to has a say in a mesh.
  bool matters_to(const BlockMeshSettings& settings) const {
    const int axes = x * x + y * y + z * z;
    return axes == 0 ||
           (settings.mesher != Mesher::cubes && (axes == 1 || settings.ambient_occlusion));
  }
};

/// By the numbers of their steps.
using ChunksAbout = std::array<Chunk, ChunkStep::count>;
inline constexpr int middle_chunk = ChunkStep::count / 2;

/// Of the middle chunk.
std::vector<BlockFace> find_faces(const ChunksAbout& chunks, const BlockTable& table,
                                  const BlockMeshSettings& settings);

}  // namespace berm
