#pragma once

#include <berm/blocks.hpp>
#include <berm/limits.hpp>

#include "base/coordinates.hpp"

/// Between blocks, chunks and metres.

namespace berm {

inline BlockIndex first_block(ChunkKey key) {
  return {key.x * chunk_blocks, key.y * chunk_blocks, key.z * chunk_blocks};
}

inline Vec3 corner_of(const BlockGrid& grid, BlockIndex at) {
  return {grid.origin.x + at.i * grid.size, grid.origin.y + at.j * grid.size,
          grid.origin.z + at.k * grid.size};
}

/// The grid on which tile (x, y) is the column of chunks (x, y).
inline Grid column_grid(const BlockGrid& grid) {
  return {{grid.origin.x, grid.origin.y}, grid.size * chunk_blocks / tile_cells};
}

inline TileKey column_of(ChunkKey key) { return {key.x, key.y}; }

inline Area column_area(const BlockGrid& grid, TileKey column) {
  return area_of(column_grid(grid), box_of(column));
}

/// The columns of chunks that an area enters, as far as there can be any.
inline TileBox columns_in(const BlockGrid& grid, const Area& area) {
  const auto index = [&](double metres) {
    constexpr double most = double{limits::block_across} / chunk_blocks + 1;
    return static_cast<std::int32_t>(
        floor_to_int(std::clamp(metres / (grid.size * chunk_blocks), -most, most)));
  };
  return {{index(area.min.x - grid.origin.x), index(area.min.y - grid.origin.y)},
          {index(area.max.x - grid.origin.x), index(area.max.y - grid.origin.y)}};
}

}  // namespace berm
