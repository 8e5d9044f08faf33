// Water is mostly level, so its cells are merged greedily: a rectangle grows east, and then north,
// for as long as its cells are wet at one height. A tile of open sea is two triangles.

#include "mesh/water_mesh.hpp"

#include <algorithm>
#include <bitset>

#include "base/try.hpp"
#include "ground/quad.hpp"

namespace berm {
namespace {

class WaterMesher {
 public:
  WaterMesher(std::span<const std::int32_t> levels, const Grid& grid, const TilePosts& ground)
      : levels_(levels),
        ground_(ground),
        spacing_(spacing_at(grid, ground.key.level)),
        mesh_{ground.origin(grid)} {}

  WaterMesh run() && {
    for (int y = 0; y < tile_cells; ++y) {
      for (int x = 0; x < tile_cells; ++x) {
        if (!is_taken_[y * tile_cells + x] && may_show(x, y)) add_rectangle_from(x, y);
      }
    }
    return std::move(mesh_);
  }

 private:
  Quad quad_at(int x, int y) const { return Quad::at(&levels_[y * tile_posts + x]); }

  /// Water that is a little under the ground may show as the ground morphs.
  bool may_show(int x, int y) const {
    const auto is_shallow = [&](int corner) {
      const std::int64_t ground = *ground_.post(x + corner % 2, y + corner / 2);
      return ground - levels_[(y + corner / 2) * tile_posts + x + corner % 2] < to_mm(spacing_ / 2);
    };
    return quad_at(x, y).whole() &&
           (ground_.cell(x, y).hole() || std::ranges::any_of(std::array{0, 1, 2, 3}, is_shallow));
  }

  bool is_free_at(std::int32_t level, int x, int y) const {
    const auto [a, b, c, d] = quad_at(x, y);
    return !is_taken_[y * tile_cells + x] && a == level && b == level && c == level && d == level;
  }

  void add_rectangle_from(int west, int south) {
    const std::int32_t level = levels_[south * tile_posts + west];
    const bool is_level = is_free_at(level, west, south);
    int east = west + 1;
    int north = south + 1;
    while (is_level && east < tile_cells && is_free_at(level, east, south)) ++east;
    for (; is_level && north < tile_cells; ++north) {
      int x = west;
      while (x < east && is_free_at(level, x, north)) ++x;
      if (x < east) break;
    }
    for (int y = south; y < north; ++y) {
      for (int x = west; x < east; ++x) is_taken_.set(y * tile_cells + x);
    }
    const std::size_t first = mesh_.positions.size();
    for (const auto& [x, y] :
         {std::array{west, south}, {east, south}, {east, north}, {west, north}}) {
      mesh_.positions.push_back(
          {static_cast<float>(x * spacing_), static_cast<float>(y * spacing_),
           static_cast<float>(to_metres(levels_[y * tile_posts + x]) - mesh_.origin.z)});
    }
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
      mesh_.indices.push_back(static_cast<std::uint16_t>(first + corner));
  }

  std::span<const std::int32_t> levels_;
  const TilePosts& ground_;
  double spacing_;
  WaterMesh mesh_;
  std::bitset<std::size_t{tile_cells} * tile_cells> is_taken_;
};

}  // namespace

Result<WaterMesh> mesh_water(const SurfaceSource& water, const Grid& grid,
                             const TilePosts& ground) {
  const HeightRange range = water.range(box_of(ground.key));
  if (range.empty() || (ground.is_whole && range.high <= ground.range.low)) return WaterMesh{};
  const Window window = window_of(ground.key);
  std::vector<std::int32_t> levels(window.size());
  BERM_TRY(water.read(window, levels, nullptr));
  return WaterMesher(levels, grid, ground).run();
}

}  // namespace berm
