#pragma once

#include <berm/block_mesh.hpp>

/// What every world has. Stored chunks hold these types' numbers, and stored types these tiles', so
/// neither list can change.

namespace berm {

// NOLINTNEXTLINE(readability-enum-initial-value): the liquids start rows of their own.
enum class BuiltInTile : std::uint8_t {
  white,
  stone,
  dirt,
  grass_top,
  grass_side,
  sand,
  snow,
  gravel,
  bark,
  rings,
  planks,
  leaves,
  brick,
  glass,
  lamp,
  dim_lamp,
  crate,
  grate,
  tuft,
  /// Each of these two is the first of `liquid_frames`.
  water = 24,
  lava = 32,
};

inline constexpr int liquid_frames = 8;
inline constexpr int built_in_tiles = 40;
inline constexpr int built_in_tile_size = 32;

const BlockSet& built_in_blocks();

/// `tile` is below `built_in_tiles`.
TilePixels draw_built_in(int tile);

}  // namespace berm
