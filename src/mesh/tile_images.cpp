// A tile's posts, laid out as textures. Normals are folded onto the upper half of an octahedron,
// which needs no square root and spends its two bytes evenly on all slopes.

#include "mesh/tile_images.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/normals.hpp"

namespace berm {
namespace {

constexpr std::size_t image_texels = std::size_t{tile_posts} * tile_posts;

void add_heights_and_normals(const TilePosts& ground, TileImages& images) {
  images.heights.resize(image_texels);
  images.normals.resize(image_texels);
  const std::int32_t datum = ground.datum();
  const auto run = static_cast<float>(2 * images.spacing * mm_per_metre);
  for (int y = 0, index = 0; y < tile_posts; ++y) {
    for (int x = 0; x < tile_posts; ++x, ++index) {
      const std::int32_t* post = ground.post(x, y);
      images.heights[index] =
          *post == no_data ? no_height : static_cast<float>(to_metres(*post - datum));
      const auto fall = [&](int step) {
        return ground.is_whole ? static_cast<float>(post[-step] - post[step])
                               : fall_across(post[-step], *post, post[step]);
      };
      const float east = fall(1);
      const float north = fall(bordered_posts);
      const float scale = 127 / (std::abs(east) + std::abs(north) + run);
      images.normals[index] = {static_cast<std::uint8_t>(east * scale + 127.5F),
                               static_cast<std::uint8_t>(north * scale + 127.5F)};
    }
  }
}

void add_classes_and_holes(const TilePosts& ground, TileImages& images) {
  if (std::ranges::any_of(
          ground.cells, [](CellState cell) { return cell.ground_class() != GroundClass::soil; })) {
    images.classes.resize(ground.cells.size());
    std::ranges::transform(ground.cells, images.classes.begin(), &CellState::ground_class);
  }
  if (ground.is_whole && std::ranges::none_of(ground.cells, &CellState::hole)) return;
  for (int cell = 0; cell < tile_cells * tile_cells; ++cell) {
    if (ground.is_solid(cell % tile_cells, cell / tile_cells)) continue;
    images.holes.resize(std::size_t{tile_cells} * tile_cells);
    images.holes[cell] = 255;
  }
}

void add_splat_maps(std::span<const PaintMix> paint, TileImages& images) {
  std::array<bool, 256> is_present{};
  for (const PaintMix& mix : paint) {
    for (std::size_t i = 0; i < mix.layers.size() && mix.weights[i] > 0; ++i)
      is_present[mix.layers[i]] = true;
  }
  std::array<std::size_t, 256> starts{};
  for (std::size_t layer = 1; layer < is_present.size(); ++layer) {
    if (!is_present[layer]) continue;
    starts[layer] = images.layers.size() * image_texels;
    images.layers.push_back(static_cast<std::uint8_t>(layer));
  }
  images.paint.resize(images.layers.size() * image_texels);
  for (std::size_t post = 0; post < paint.size(); ++post) {
    const auto& [layers, weights] = paint[post];
    for (std::size_t i = 0; i < layers.size() && weights[i] > 0; ++i) {
      if (layers[i] != 0) images.paint[starts[layers[i]] + post] = weights[i];
    }
  }
}

}  // namespace

TileImages images_of(const Grid& grid, const TilePosts& ground) {
  TileImages images{ground.origin(grid), spacing_at(grid, ground.key.level)};
  add_heights_and_normals(ground, images);
  add_classes_and_holes(ground, images);
  add_splat_maps(ground.paint, images);
  images.earthworks = ground.earthworks;
  return images;
}

}  // namespace berm
