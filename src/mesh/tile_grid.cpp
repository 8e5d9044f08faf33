// The shared grid, and what shaders/ground_vertex.glsl does with it. A morph of k + f levels puts a
// vertex the share f of the way from the post that it has at level k to that of level k + 1. Two
// tiles that agree on their edge's level thus have the same vertices there, in every frame.

#include <algorithm>

#include <berm/tile_images.hpp>

#include "base/coordinates.hpp"
#include "base/vectors.hpp"

namespace berm {

std::vector<std::uint16_t> tile_grid(int skip) {
  const int step = 1 << std::clamp(skip, 0, tile_shift);
  const int north = step * tile_posts;
  std::vector<std::uint16_t> indices;
  for (int y = 0; y < tile_cells; y += step) {
    for (int x = 0; x < tile_cells; x += step) {
      for (const int corner : {0, step, north + step, 0, north + step, north})
        indices.push_back(static_cast<std::uint16_t>(y * tile_posts + x + corner));
    }
  }
  return indices;
}

std::optional<Vec3> grid_vertex(const TileImages& tile, const TileMorph& morph, int index) {
  if (index < 0 || index >= tile_posts * tile_posts || tile.heights.empty()) return std::nullopt;
  const int x = index % tile_posts;
  const int y = index / tile_posts;
  float levels = morph.inside;
  if (x % tile_cells == 0) levels = morph.edges[x == 0 ? 0 : 1];
  if (y % tile_cells == 0) levels = morph.edges[y == 0 ? 2 : 3];
  const int whole = std::clamp(static_cast<int>(levels), 0, tile_shift);
  const auto post_at = [&](int level) {
    const int column = x >> level << level;
    const int row = y >> level << level;
    return Vec3{column * tile.spacing, row * tile.spacing, tile.heights[row * tile_posts + column]};
  };
  const Vec3 from = post_at(whole);
  const Vec3 to = post_at(whole + 1);
  if (from.z == no_height) return std::nullopt;
  return to.z == no_height ? from : from + (to - from) * (levels - static_cast<float>(whole));
}

}  // namespace berm
