// Central differences. A vertex that is shared with a coarser tile takes them at that tile's level,
// so both give it the same normal.

#include "mesh/normals.hpp"

#include <cmath>

#include "base/try.hpp"
#include "mesh/vertices.hpp"

namespace berm {
namespace {

using Normal = std::array<float, 3>;

float run_at(const Grid& grid, int level) {
  return static_cast<float>(2 * spacing_at(grid, level) * mm_per_metre);
}

Normal normal_at(const std::int32_t* post, int stride, float run) {
  const float east = fall_across(post[-1], *post, post[1]);
  const float north = fall_across(post[-stride], *post, post[stride]);
  const float scale = 1 / std::sqrt(east * east + north * north + run * run);
  return {east * scale, north * scale, run * scale};
}

/// A rectangle of a tile's posts that it shares with one that is `coarser` by some levels.
struct Border {
  int x;
  int y;
  int columns;
  int rows;
  int coarser;
};

Result<void> match(const SurfaceSource& source, const Grid& grid, TileKey key, const Border& border,
                   std::span<Normal> normals) {
  const int coarser = border.coarser;
  if (coarser == 0) return {};
  const Window tile = window_of(key);
  const Window window = grown(
      Window{(tile.x + border.x) >> coarser, (tile.y + border.y) >> coarser,
             (border.columns >> coarser) + 1, (border.rows >> coarser) + 1, key.level + coarser},
      1);
  std::array<std::int32_t, std::size_t{3} * max_block> posts{};
  BERM_TRY(source.read(window, posts, nullptr));
  for (int y = 0; y + 2 < window.height; ++y) {
    for (int x = 0; x + 2 < window.width; ++x) {
      normals[(border.y + (y << coarser)) * tile_posts + border.x + (x << coarser)] = normal_at(
          &posts[(y + 1) * window.width + x + 1], window.width, run_at(grid, window.level));
    }
  }
  return {};
}

}  // namespace

Result<void> find_normals(const SurfaceSource& source, const Grid& grid, const MeshTile& tile,
                          std::span<const std::int32_t> heights, bool is_whole,
                          std::span<Normal> normals) {
  const float run = run_at(grid, tile.key.level);
  if (is_whole) write_normals(heights, run, normals);
  for (int y = 0; y < tile_posts && !is_whole; ++y) {
    for (int x = 0; x < tile_posts; ++x) {
      normals[y * tile_posts + x] =
          normal_at(&heights[(y + 1) * bordered_posts + x + 1], bordered_posts, run);
    }
  }

  constexpr int far = tile_cells;
  const auto [west, east, south, north] = tile.coarser;
  std::array<Border, 4> edges{{{0, 0, 0, far, west},
                               {far, 0, 0, far, east},
                               {0, 0, far, 0, south},
                               {0, far, far, 0, north}}};
  std::ranges::stable_sort(edges, {}, &Border::coarser);
  for (const Border& edge : edges) {
    BERM_TRY(match(source, grid, tile.key, edge, normals));
  }
  for (int corner = 0; corner < 4; ++corner) {
    const int coarser = tile.coarser_at_corners[corner];
    if (coarser <= std::max(tile.coarser[corner % 2], tile.coarser[2 + corner / 2])) continue;
    BERM_TRY(match(source, grid, tile.key, {corner % 2 * far, corner / 2 * far, 0, 0, coarser},
                   normals));
  }
  return {};
}

}  // namespace berm
