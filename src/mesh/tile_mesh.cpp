// Two triangles a cell, split as every query splits it. An edge that meets a coarser tile slides
// each of its extra vertices to the nearest one that both have. The triangles that this flattens
// are dropped, and the rest become fans.

#include "mesh/tile_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/try.hpp"
#include "ground/quad.hpp"
#include "mesh/normals.hpp"
#include "mesh/vertices.hpp"

namespace berm {
namespace {

/// The tile's posts with one more all round, for the normals at its border.
constexpr int side = bordered_posts;
constexpr std::size_t vertex_count = std::size_t{tile_posts} * tile_posts;

/// Up to here a float holds a height to half a millimetre.
constexpr std::int32_t float_reach_mm = 8'192'000;

/// A vector copies these faster than it clears as many of its own.
constexpr std::array<std::array<float, 3>, vertex_count> blank_vertices{};

struct Surroundings {
  std::array<std::int32_t, std::size_t{side} * side> heights;
  Cells cells;
  /// Whether every post has data.
  bool is_whole;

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

void add_classes(const Surroundings& ground, Mesh& mesh) {
  mesh.classes.resize(vertex_count);
  for (int y = 0; y < tile_posts; ++y) {
    const CellState* south = &ground.cells[static_cast<std::size_t>(y) * (side - 1)];
    const CellState* north = south + side - 1;
    std::array<GroundClass, 4>* out = &mesh.classes[static_cast<std::size_t>(y) * tile_posts];
    for (int x = 0; x < tile_posts; ++x) {
      out[x] = {south[x].ground_class(), south[x + 1].ground_class(), north[x].ground_class(),
                north[x + 1].ground_class()};
    }
  }
}

std::array<std::uint8_t, 4> colour_of(const Context& context) {
  const auto byte = [](double share) {
    return static_cast<std::uint8_t>(round_to_int(share * 255));
  };
  return {byte(context.cluster), byte(context.room), byte(context.path), byte(context.biome)};
}

/// The nearest multiple of 2^coarser. A tie goes toward the nearer corner, so that the corner
/// cells of two stitched edges cannot fold over.
int slide(int along, int coarser) {
  const int step = 1 << coarser;
  const int half = along <= tile_cells / 2 ? (step - 1) / 2 : step / 2;
  return (along + half) / step * step;
}

/// Two for each cell, row by row.
constexpr auto all_triangles = [] {
  std::array<std::uint16_t, std::size_t{6} * tile_cells * tile_cells> indices{};
  for (int cell = 0; cell < tile_cells * tile_cells; ++cell) {
    const std::array corners{0, 1, tile_posts + 1, 0, tile_posts + 1, tile_posts};
    for (int i = 0; i < 6; ++i)
      indices[6 * cell + i] = static_cast<std::uint16_t>(cell + cell / tile_cells + corners[i]);
  }
  return indices;
}();

/// Gives the end of what it wrote.
std::uint16_t* add_cell(const Surroundings& ground, const std::array<int, 4>& coarser, int column,
                        int row, std::uint16_t* out) {
  if (!Quad::at(ground.post(column, row), side).whole() || ground.cell(column, row).hole())
    return out;
  const auto vertex = [&](int x, int y) {
    if (x == 0 || x == tile_cells) y = slide(y, coarser[x == 0 ? 0 : 1]);
    if (y == 0 || y == tile_cells) x = slide(x, coarser[y == 0 ? 2 : 3]);
    return static_cast<std::uint16_t>(y * tile_posts + x);
  };
  const auto has_data = [&](std::uint16_t index) {
    return ground.is_whole || *ground.post(index % tile_posts, index / tile_posts) != no_data;
  };
  const auto add = [&](std::uint16_t a, std::uint16_t b, std::uint16_t c) {
    if (a != b && b != c && c != a && has_data(a) && has_data(b) && has_data(c))
      out = std::ranges::copy(std::array{a, b, c}, out).out;
  };
  const std::uint16_t south_west = vertex(column, row);
  const std::uint16_t north_east = vertex(column + 1, row + 1);
  add(south_west, vertex(column + 1, row), north_east);
  add(south_west, north_east, vertex(column, row + 1));
  return out;
}

void add_triangles(const Surroundings& ground, const std::array<int, 4>& coarser, Mesh& mesh) {
  mesh.indices.assign(all_triangles.begin(), all_triangles.end());
  const bool is_solid = ground.is_whole && std::ranges::none_of(ground.cells, &CellState::hole);
  if (is_solid && coarser == std::array<int, 4>{}) return;
  std::uint16_t* out = mesh.indices.data();
  for (int y = 0; y < tile_cells; ++y) {
    if (is_solid && y > 0 && y + 1 < tile_cells) {
      out = add_cell(ground, coarser, 0, y, out);
      out = std::copy_n(&all_triangles[std::size_t{6} * (y * tile_cells + 1)], 6 * (tile_cells - 2),
                        out);
      out = add_cell(ground, coarser, tile_cells - 1, y, out);
      continue;
    }
    for (int x = 0; x < tile_cells; ++x) out = add_cell(ground, coarser, x, y, out);
  }
  mesh.indices.resize(out - mesh.indices.data());
}

}  // namespace

Result<Mesh> mesh_tile(const SurfaceSource& source, const Grid& grid, const MeshTile& tile,
                       const MeshSettings& settings) {
  const auto ground = std::make_unique_for_overwrite<Surroundings>();
  Mesh mesh;
  BERM_TRY(source.read_tile(tile.key, 1, ground->heights, ground->cells, mesh.paint));

  ground->is_whole = !has_no_data(ground->heights);
  const std::int32_t datum = datum_for(range_of(ground->heights));
  const Vec2 corner = position_of(grid, box_of(tile.key).min);
  mesh.origin = {corner.x, corner.y, to_metres(datum)};
  mesh.positions.assign(blank_vertices.begin(), blank_vertices.end());
  write_positions(ground->heights, spacing_at(grid, tile.key.level), datum, mesh.positions);
  if (settings.normals) {
    mesh.normals = mesh.positions;
    BERM_TRY(find_normals(source, grid, tile, ground->heights, ground->is_whole, mesh.normals));
  }
  if (!ground->cells.empty()) add_classes(*ground, mesh);

  std::vector<Context> contexts;
  source.read_contexts(window_of(tile.key), contexts);
  mesh.context.resize(contexts.size());
  std::ranges::transform(contexts, mesh.context.begin(), colour_of);
  add_triangles(*ground, tile.coarser, mesh);
  return mesh;
}

}  // namespace berm
