#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include <berm/result.hpp>

#include "base/coordinates.hpp"
#include "ground/height_range.hpp"
#include "ground/source.hpp"

namespace berm {

/// A resident tile. It repeats its neighbours' border posts, so that every cell is
/// whole in one tile, and holds the min/max hierarchy that rays descend.
struct Tile {
  /// Cells along the side of a small block, and small blocks along the side of a large one.
  static constexpr int fan = 4;
  static constexpr int small_blocks = tile_cells / fan;
  static constexpr int large_blocks = small_blocks / fan;

  /// User-provided, so that make_shared does not zero what is about to be overwritten.
  Tile() {}  // NOLINT(modernize-use-equals-default)

  static Result<std::shared_ptr<const Tile>> build(const SurfaceSource& source, TileKey key);

  /// Sets what follows from the posts and the cells.
  void measure();

  bool is_whole() const { return range.low != no_data; }
  const std::int32_t* post(int x, int y) const { return &posts[y * tile_posts + x]; }
  CellState cell(int x, int y) const {
    return cells.empty() ? CellState{} : cells[y * tile_cells + x];
  }

  std::size_t bytes() const {
    return sizeof(Tile) + cells.size() + paint.size() * sizeof(PaintMix);
  }

  // The ranges count `no_data` as a height: that only widens them, and saves a test for each post.
  HeightRange range;
  /// Whether it has data at every post, and no hole.
  bool is_solid = false;
  std::array<HeightRange, std::size_t{large_blocks} * large_blocks> large;
  Cells cells;
  /// As SurfaceSource::read_paint gives it.
  std::vector<PaintMix> paint;
  std::array<HeightRange, std::size_t{small_blocks} * small_blocks> small;
  std::array<std::int32_t, std::size_t{tile_posts} * tile_posts> posts;
};

}  // namespace berm
