// Two triangles a cell, split as every query splits it. An edge that meets a coarser tile slides
// each of its extra vertices to the nearest one that both have. The triangles that this flattens
// are dropped, and the rest become fans.

#include "mesh/tile_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/try.hpp"
#include "ground/quad.hpp"

namespace berm {
namespace {

/// The tile's posts with one more all round, for the normals at its border.
constexpr int side = tile_posts + 2;
constexpr std::size_t vertex_count = std::size_t{tile_posts} * tile_posts;

/// Up to here a float holds a height to half a millimetre.
constexpr std::int32_t float_reach_mm = 8'192'000;

struct Surroundings {
  std::array<std::int32_t, std::size_t{side} * side> heights;
  Cells cells;

  const std::int32_t* post(int x, int y) const { return &heights[(y + 1) * side + x + 1]; }
  CellState cell(int x, int y) const {
    return cells.empty() ? CellState{} : cells[(y + 1) * (side - 1) + x + 1];
  }
};

/// Zero wherever floats allow, so that neighbours have the very same numbers.
std::int32_t datum_for(HeightRange range) {
  if (range.empty() || std::max(-range.low, range.high) <= float_reach_mm) return 0;
  return static_cast<std::int32_t>(
             round_to_int((range.low / 2.0 + range.high / 2.0) / float_reach_mm)) *
         float_reach_mm;
}

/// The fall across a post, over two cells; one-sided at the rim of the data.
float fall(std::int32_t before, std::int32_t here, std::int32_t after) {
  const auto half = [](std::int32_t from, std::int32_t to) {
    return from == no_data || to == no_data ? 0 : from - to;
  };
  const bool one_sided = before == no_data || after == no_data;
  return static_cast<float>((half(before, here) + half(here, after)) * (one_sided ? 2 : 1));
}

void add_vertices(const Surroundings& ground, double spacing, std::int32_t datum, Mesh& mesh) {
  mesh.positions.resize(vertex_count);
  mesh.normals.resize(vertex_count);
  const auto run = static_cast<float>(2 * spacing * mm_per_metre);
  for (int y = 0; y < tile_posts; ++y) {
    for (int x = 0; x < tile_posts; ++x) {
      const std::int32_t* post = ground.post(x, y);
      const double height = *post == no_data ? 0 : to_metres(*post - datum);
      mesh.positions[y * tile_posts + x] = {static_cast<float>(x * spacing),
                                            static_cast<float>(y * spacing),
                                            static_cast<float>(height)};
      const float east = fall(post[-1], *post, post[1]);
      const float north = fall(post[-side], *post, post[side]);
      const float size = std::sqrt(east * east + north * north + run * run);
      mesh.normals[y * tile_posts + x] = {east / size, north / size, run / size};
    }
  }
}

void add_classes(const Surroundings& ground, Mesh& mesh) {
  mesh.classes.reserve(vertex_count);
  for (int y = 0; y < tile_posts; ++y) {
    for (int x = 0; x < tile_posts; ++x) {
      mesh.classes.push_back(
          {ground.cell(x - 1, y - 1).ground_class(), ground.cell(x, y - 1).ground_class(),
           ground.cell(x - 1, y).ground_class(), ground.cell(x, y).ground_class()});
    }
  }
}

/// The nearest multiple of 2^coarser. A tie goes toward the nearer corner, so that the corner
/// cells of two stitched edges cannot fold over.
int slide(int along, int coarser) {
  const int step = 1 << coarser;
  const int half = along <= tile_cells / 2 ? (step - 1) / 2 : step / 2;
  return (along + half) / step * step;
}

void add_triangles(const Surroundings& ground, const std::array<int, 4>& coarser, Mesh& mesh) {
  const auto vertex = [&](int x, int y) {
    if (x == 0 || x == tile_cells) y = slide(y, coarser[x == 0 ? 0 : 1]);
    if (y == 0 || y == tile_cells) x = slide(x, coarser[y == 0 ? 2 : 3]);
    return static_cast<std::uint16_t>(y * tile_posts + x);
  };
  const auto has_data = [&](std::uint16_t index) {
    return *ground.post(index % tile_posts, index / tile_posts) != no_data;
  };

  mesh.indices.resize(std::size_t{6} * tile_cells * tile_cells);
  std::uint16_t* out = mesh.indices.data();
  for (int y = 0; y < tile_cells; ++y) {
    for (int x = 0; x < tile_cells; ++x) {
      if (!Quad::at(ground.post(x, y), side).whole() || ground.cell(x, y).hole()) continue;
      const bool on_edge = std::min(x, y) == 0 || std::max(x, y) == tile_cells - 1;
      const auto add = [&](std::uint16_t a, std::uint16_t b, std::uint16_t c) {
        if (on_edge && (a == b || b == c || c == a || !has_data(a) || !has_data(b) || !has_data(c)))
          return;
        out = std::ranges::copy(std::array{a, b, c}, out).out;
      };
      const std::uint16_t south_west = vertex(x, y);
      const std::uint16_t north_east = vertex(x + 1, y + 1);
      add(south_west, vertex(x + 1, y), north_east);
      add(south_west, north_east, vertex(x, y + 1));
    }
  }
  mesh.indices.resize(out - mesh.indices.data());
}

}  // namespace

Result<Mesh> mesh_tile(const SurfaceSource& source, const Grid& grid, const MeshTile& tile) {
  const auto ground = std::make_unique_for_overwrite<Surroundings>();
  BERM_TRY(source.read(grown(window_of(tile.key), 1), ground->heights, &ground->cells));

  const std::int32_t datum = datum_for(range_of(ground->heights));
  const Vec2 corner = position_of(grid, box_of(tile.key).min);
  Mesh mesh{.origin = {corner.x, corner.y, to_metres(datum)}};
  add_vertices(*ground, spacing_at(grid, tile.key.level), datum, mesh);
  if (!ground->cells.empty()) add_classes(*ground, mesh);
  BERM_TRY(source.read_paint(window_of(tile.key), mesh.paint));
  add_triangles(*ground, tile.coarser, mesh);
  return mesh;
}

}  // namespace berm
