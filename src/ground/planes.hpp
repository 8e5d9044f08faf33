#pragma once

#include <cstdint>
#include <span>

#include <berm/result.hpp>

#include "ground/archive.hpp"
#include "ground/tile_map.hpp"

/// Between windows and the planes that tiles are stored as.

namespace berm {

/// Copies the values that two windows of one level have in common.
template <class T>
void copy_shared(const Window& from, const T* values, const Window& to, T* out) {
  const std::int64_t west = std::max(from.x, to.x);
  const std::int64_t east = std::min(from.x + from.width, to.x + to.width);
  const std::int64_t north = std::min(from.y + from.height, to.y + to.height);
  for (std::int64_t y = std::max(from.y, to.y); y < north && west < east; ++y) {
    std::copy_n(values + (y - from.y) * from.width + (west - from.x), east - west,
                out + (y - to.y) * to.width + (west - to.x));
  }
}

/// Reads a window of any size from a map of the tiles of `map_level`, which is the window's level
/// or a finer one. Tiles that are not stored give `absent`.
Result<void> read_planes(const PlaneSource& source, const TileMap& map, int map_level,
                         const Window& window, std::int32_t absent, std::span<std::int32_t> out);

}  // namespace berm
