#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/grid.hpp>
#include <berm/ground.hpp>

/// The form of tile that is made for GPUs. shaders/ground_vertex.glsl and ground_cover.glsl draw
/// it.

namespace berm {

/// What TileImages::heights has at a post with no data.
inline constexpr float no_height = 1e30F;

/// One tile as small textures. Rows run west to east, from the south, and are not padded.
struct TileImages {
  /// Texels along a side: of the images that have one for each post, and of `classes`.
  static constexpr int posts = tile_cells + 1;
  static constexpr int class_cells = tile_cells + 2;

  /// The south-west post in plan, and what the heights are measured from.
  Vec3 origin{};
  /// From one post to the next, in metres.
  double spacing = 1;
  /// R32F, for each post.
  std::vector<float> heights{};
  /// RG8, for each post. With x and y each (byte - 127) / 127, a normal points along
  /// (x, y, 1 - |x| - |y|).
  std::vector<std::array<std::uint8_t, 2>> normals{};
  /// R8, for each cell and for one more all round. Empty if all are soil.
  std::vector<GroundClass> classes{};
  /// R8, for each cell: 255 where it is a hole or lacks data. Empty if there is none.
  std::vector<std::uint8_t> holes{};
  /// Those of Snapshot::paint_layers() that are in the tile, in order. The first layer is never
  /// listed: it has whatever weight the others leave.
  std::vector<std::uint8_t> layers{};
  /// An R8 splat map for each of `layers`, one after another: its weight at each post.
  std::vector<std::uint8_t> paint{};
  /// RG8, for each post: where formations and batters end, to a small part of a cell. Each is 127
  /// at an edge. Red is 63.5 more for each cell inside a formation; green rises to 254 on a cut,
  /// and falls to 0 on a fill. Empty if there are none.
  std::vector<std::array<std::uint8_t, 2>> earthworks{};
};

/// By how many levels a tile's vertices have slid toward those of coarser tiles. A whole level puts
/// every odd post on the even one to its south-west, which gives the parent's triangles.
struct TileMorph {
  /// 0 to 1.
  float inside = 0;
  /// Of the west, east, south and north edges (0 to 3). Each matches the neighbour's there.
  std::array<float, 4> edges{};

  friend bool operator==(const TileMorph&, const TileMorph&) = default;
};

/// The triangles that draw every tile, counter-clockwise from above. Vertex i is post
/// (i % 65, i / 65). With `skip` from 1 to 3 it uses only every 2nd, 4th or 8th post: add as much
/// to each number of every TileMorph, and the same shading is drawn on fewer triangles.
std::vector<std::uint16_t> tile_grid(int skip = 0);

/// Where the shader puts a vertex of that grid, from the tile's origin. Nothing if it has no data.
std::optional<Vec3> grid_vertex(const TileImages& tile, const TileMorph& morph, int index);

}  // namespace berm
