#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <tuple>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/grid.hpp>

#include "base/units.hpp"

namespace berm {

inline constexpr int tile_shift = std::countr_zero(static_cast<unsigned>(tile_cells));

/// Posts along the side of a tile, both borders included.
inline constexpr int tile_posts = tile_cells + 1;

/// A post of level 0.
struct Post {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// A cell of level 0, numbered like its south-west post.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// A rectangle of posts of level 0, its corners included.
struct PostBox {
  Post min;
  Post max;
};

inline bool is_empty(const PostBox& box) { return box.min.x > box.max.x || box.min.y > box.max.y; }

inline PostBox shared(const PostBox& a, const PostBox& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// The smallest box that holds both; neither is empty.
inline PostBox joined(const PostBox& a, const PostBox& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

inline PostBox grown(const PostBox& box, std::int64_t margin) {
  return {{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

inline TileKey tile_of(Cell cell) {
  return {static_cast<std::int32_t>(cell.x >> tile_shift),
          static_cast<std::int32_t>(cell.y >> tile_shift)};
}

/// A tile's posts, with the east and north borders that it shares with its neighbours.
inline Window window_of(TileKey key) {
  return {std::int64_t{key.x} * tile_cells, std::int64_t{key.y} * tile_cells, tile_posts,
          tile_posts, key.level};
}

/// The posts that belong to a tile alone: one for each of its cells.
inline Window own_window_of(TileKey key) {
  Window window = window_of(key);
  window.width = window.height = tile_cells;
  return window;
}

/// The window with `margin` more posts on every side.
inline Window grown(const Window& window, int margin) {
  return {window.x - margin, window.y - margin, window.width + 2 * margin,
          window.height + 2 * margin, window.level};
}

inline PostBox box_of(const Window& window) {
  return {{window.x << window.level, window.y << window.level},
          {(window.x + window.width - 1) << window.level, (window.y + window.height - 1)
                                                              << window.level}};
}

inline PostBox box_of(TileKey key) { return box_of(window_of(key)); }

/// The box has fewer than 2^31 posts a side.
inline Window window_of(const PostBox& box) {
  return {box.min.x, box.min.y, static_cast<int>(box.max.x - box.min.x + 1),
          static_cast<int>(box.max.y - box.min.y + 1)};
}

inline double spacing_at(const Grid& grid, int level) {
  return grid.spacing * static_cast<double>(std::int64_t{1} << level);
}

inline Vec2 position_of(const Grid& grid, Post post) {
  return {grid.origin.x + static_cast<double>(post.x) * grid.spacing,
          grid.origin.y + static_cast<double>(post.y) * grid.spacing};
}

inline Area area_of(const Grid& grid, const PostBox& box) {
  return {position_of(grid, box.min), position_of(grid, box.max)};
}

/// The posts in an area. One that misses it by no more than rounding would counts as inside.
inline PostBox posts_in(const Grid& grid, const Area& area) {
  constexpr double slack = 1e-6;
  const auto first = [&](double metres) { return ceil_to_int((metres - slack) / grid.spacing); };
  const auto last = [&](double metres) { return floor_to_int((metres + slack) / grid.spacing); };
  return {{first(area.min.x - grid.origin.x), first(area.min.y - grid.origin.y)},
          {last(area.max.x - grid.origin.x), last(area.max.y - grid.origin.y)}};
}

/// The posts of all the cells that an area enters.
inline PostBox posts_around(const Grid& grid, const Area& area) {
  const PostBox box = posts_in(grid, area);
  const Area inner = area_of(grid, box);
  const auto beyond = [](double gap) { return static_cast<std::int64_t>(gap > 1e-6); };
  return {
      {box.min.x - beyond(inner.min.x - area.min.x), box.min.y - beyond(inner.min.y - area.min.y)},
      {box.max.x + beyond(area.max.x - inner.max.x), box.max.y + beyond(area.max.y - inner.max.y)}};
}

/// A rectangle of the tiles of one level, its corners included.
struct TileBox {
  TileKey min;
  TileKey max;

  std::int64_t columns() const { return std::int64_t{max.x} - min.x + 1; }
  std::int64_t count() const { return columns() * (std::int64_t{max.y} - min.y + 1); }

  /// The tiles in the order of a Window.
  TileKey operator[](std::int64_t index) const {
    return {static_cast<std::int32_t>(min.x + index % columns()),
            static_cast<std::int32_t>(min.y + index / columns()), min.level};
  }

  friend bool operator==(const TileBox&, const TileBox&) = default;
};

/// The tiles of a level that own the posts of a box.
inline TileBox tiles_owning(const PostBox& box, int level = 0) {
  const auto index = [&](std::int64_t post) {
    return static_cast<std::int32_t>(post >> (level + tile_shift));
  };
  return {{index(box.min.x), index(box.min.y), level}, {index(box.max.x), index(box.max.y), level}};
}

/// The tiles of a level that hold the cells between the posts of a box.
inline TileBox tiles_covering(const PostBox& box, int level = 0) {
  return tiles_owning(
      {box.min, {std::max(box.min.x, box.max.x - 1), std::max(box.min.y, box.max.y - 1)}}, level);
}

/// One of the four tiles, a level finer, that make up `key`.
inline TileKey child_of(TileKey key, int quadrant) {
  return {key.x * 2 + quadrant % 2, key.y * 2 + quadrant / 2, key.level - 1};
}

/// The tile of a level that holds `key`; `key` itself if that is as coarse already.
inline TileKey ancestor_of(TileKey key, int level) {
  const int steps = std::max(0, level - key.level);
  return {key.x >> steps, key.y >> steps, key.level + steps};
}

/// Orders tiles by level, and then like a Window.
struct TileKeyOrder {
  bool operator()(TileKey a, TileKey b) const {
    return std::tie(a.level, a.y, a.x) < std::tie(b.level, b.y, b.x);
  }
};

/// Puts tiles in that order, each once.
inline void sort_tiles(std::vector<TileKey>& tiles) {
  std::ranges::sort(tiles, TileKeyOrder());
  tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
}

struct TileKeyHasher {
  std::size_t operator()(TileKey key) const {
    return static_cast<std::size_t>(key.x) * 0x9E3779B1U +
           static_cast<std::size_t>(key.y) * 0x85EBCA77U + static_cast<std::size_t>(key.level);
  }
};

}  // namespace berm
