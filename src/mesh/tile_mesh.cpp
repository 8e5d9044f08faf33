// Two triangles a cell, split as every query splits it. An edge that meets a coarser tile slides
// each of its extra vertices to the nearest one that both have. The triangles that this flattens
// are dropped, and the rest become fans.

#include "mesh/tile_mesh.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "ground/windows.hpp"
#include "mesh/normals.hpp"
#include "mesh/vertices.hpp"

namespace berm {
namespace {

constexpr std::size_t vertex_count = std::size_t{tile_posts} * tile_posts;

/// A vector copies these faster than it clears as many of its own.
constexpr std::array<std::array<float, 3>, vertex_count> blank_vertices{};

void add_classes(const TilePosts& ground, Mesh& mesh) {
  mesh.classes.resize(vertex_count);
  for (int y = 0; y < tile_posts; ++y) {
    const CellState* south = &ground.cells[static_cast<std::size_t>(y) * (bordered_posts - 1)];
    const CellState* north = south + bordered_posts - 1;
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
std::uint16_t* add_cell(const TilePosts& ground, const std::array<int, 4>& coarser, int column,
                        int row, std::uint16_t* out) {
  if (!ground.is_solid(column, row)) return out;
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

void add_triangles(const TilePosts& ground, const std::array<int, 4>& coarser, Mesh& mesh) {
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

Result<void> validate(const MeshTile& tile) {
  BERM_TRY(require_window(window_of(tile.key)));
  for (const auto& differences : {tile.coarser, tile.coarser_at_corners}) {
    for (const int levels : differences) {
      BERM_TRY(require_range("a neighbour's difference in level", levels, 0,
                             std::min(max_stitch, limits::level - tile.key.level)));
    }
  }
  return {};
}

Result<Mesh> mesh_tile(const SurfaceSource& source, const Grid& grid, const TilePosts& ground,
                       const MeshTile& tile, const MeshSettings& settings) {
  Mesh mesh{.origin = ground.origin(grid), .paint = ground.paint};
  mesh.positions.assign(blank_vertices.begin(), blank_vertices.end());
  write_positions(ground.heights, spacing_at(grid, tile.key.level), ground.datum(), mesh.positions);
  if (settings.normals) {
    mesh.normals = mesh.positions;
    BERM_TRY(find_normals(source, grid, tile, ground.heights, ground.is_whole, mesh.normals));
  }
  if (!ground.cells.empty()) add_classes(ground, mesh);

  std::vector<Context> contexts;
  source.read_contexts(window_of(tile.key), contexts);
  mesh.context.resize(contexts.size());
  std::ranges::transform(contexts, mesh.context.begin(), colour_of);
  add_triangles(ground, tile.coarser, mesh);
  return mesh;
}

}  // namespace berm
