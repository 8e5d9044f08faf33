#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <berm/geometry.hpp>

namespace berm {

/// Cells along the side of a tile.
inline constexpr int tile_cells = 64;

/// The height, in millimetres, of a post where there is no ground.
inline constexpr std::int32_t no_data = std::numeric_limits<std::int32_t>::min();

/// Where the posts stand: post (i, j) is at origin + (i, j) * spacing. Four posts bound a cell,
/// which is split into two triangles from south-west to north-east.
struct Grid {
  Vec2 origin{};
  double spacing = 1;

  friend bool operator==(const Grid&, const Grid&) = default;
};

/// A rectangle of posts at one level. Level L is every 2^L-th post, so its post (x, y) is post
/// (x * 2^L, y * 2^L) of the grid. Arrays over a window run west to east, then south to north.
struct Window {
  std::int64_t x = 0;
  std::int64_t y = 0;
  int width = 0;
  int height = 0;
  int level = 0;

  std::size_t size() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }

  friend bool operator==(const Window&, const Window&) = default;
};

/// A square of `tile_cells` cells a side at one level; its south-west post is that level's
/// (x * tile_cells, y * tile_cells).
struct TileKey {
  std::int32_t x = 0;
  std::int32_t y = 0;
  int level = 0;

  /// Keys are ordered, so that a host can keep its tiles in a std::map.
  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

}  // namespace berm
