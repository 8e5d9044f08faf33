#pragma once

#include <vector>

#include "ground/tile_map.hpp"

/// How a repair tells the other side about a square of a tile map: which of its parts have tiles,
/// and their hashes. Sparse parts are opened at once, which saves round trips.

namespace berm {

/// The square is larger than a tile.
Result<void> write_outline(const TileMap& map, const Square& square, ByteWriter& out);

/// Where another map differs from an outline.
struct Disagreement {
  /// Parts that it lacks, or has otherwise.
  std::vector<Square> to_ask;
  /// Takes out the tiles that only it has.
  std::vector<TileMap::Change> changes;
};

Result<void> compare_with_outline(const TileMap& map, const Square& square, ByteReader& in,
                                  Disagreement& found);

}  // namespace berm
