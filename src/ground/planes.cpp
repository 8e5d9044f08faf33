#include "ground/planes.hpp"

#include "base/try.hpp"

namespace berm {
namespace {

/// Of the posts of one axis of a window, from `first` on, how many lie in the same stored tile.
int run_in_tile(std::int64_t first, int remaining, int shift) {
  const std::int64_t left_in_tile = tile_cells - 1 - ((first << shift) & (tile_cells - 1));
  return static_cast<int>(std::min<std::int64_t>(remaining, (left_in_tile >> shift) + 1));
}

}  // namespace

Result<void> read_planes(const PlaneSource& source, const TileMap& map, int map_level,
                         const Window& window, std::int32_t absent, std::span<std::int32_t> out) {
  std::ranges::fill(out.first(window.size()), absent);
  const int shift = window.level - map_level;
  for (int row = 0, rows = 0; row < window.height; row += rows) {
    rows = run_in_tile(window.y + row, window.height - row, shift);
    for (int column = 0, columns = 0; column < window.width; column += columns) {
      columns = run_in_tile(window.x + column, window.width - column, shift);
      const Cell first{(window.x + column) << shift, (window.y + row) << shift};
      constexpr std::int64_t farthest = std::int64_t{1} << 34U;
      if (std::max(std::abs(first.x), std::abs(first.y)) > farthest) continue;
      const Result<const PlaneRef*> ref = map.find(tile_of(first));
      BERM_TRY(ref);
      if (*ref == nullptr) continue;
      const auto plane = source.plane((*ref)->hash);
      BERM_TRY(plane);
      const std::int32_t* corner =
          &(**plane)[(first.y & (tile_cells - 1)) * tile_cells + (first.x & (tile_cells - 1))];
      for (int y = 0; y < rows; ++y) {
        const std::int32_t* from = corner + (y << shift) * tile_cells;
        std::int32_t* to = &out[static_cast<std::size_t>(row + y) * window.width + column];
        if (shift == 0) {
          std::copy_n(from, columns, to);
        } else {
          for (int x = 0; x < columns; ++x) to[x] = from[x << shift];
        }
      }
    }
  }
  return {};
}

}  // namespace berm
