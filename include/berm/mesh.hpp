#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/grid.hpp>
#include <berm/ground.hpp>

namespace berm {

/// The most levels by which a tile's neighbour can be coarser and still be stitched to it.
inline constexpr int max_stitch = 6;

/// A tile to mesh, and what it must meet.
struct MeshTile {
  TileKey key{};
  /// By how many levels the neighbour to the west, east, south and north is coarser (0 to
  /// `max_stitch`). That edge then has the neighbour's vertices and no others.
  std::array<int, 4> coarser{};
  /// The same for the coarsest tile that touches its south-west, south-east, north-west and
  /// north-east corners. It matters only to the normals there.
  std::array<int, 4> coarser_at_corners{};

  friend bool operator==(const MeshTile&, const MeshTile&) = default;
};

struct MeshSettings {
  bool normals = true;
  bool materials = false;
};

/// The triangles of one tile. There is a vertex for every post, in the order of a Window, whether
/// or not a triangle uses it.
struct Mesh {
  /// What the positions are relative to.
  Vec3 origin{};
  std::vector<std::array<float, 3>> positions{};
  /// Smooth, of unit length, and equal on both sides of a border. Empty if they were not wanted.
  std::vector<std::array<float, 3>> normals{};
  /// Three for each triangle, counter-clockwise from above.
  std::vector<std::uint16_t> indices{};
  /// For each vertex, the classes of the cells to its south-west, south-east, north-west and
  /// north-east. Empty if all are soil.
  std::vector<std::array<GroundClass, 4>> classes{};
  /// For each vertex. Empty if all have the first layer alone.
  std::vector<PaintMix> paint{};
  /// For each vertex, its Context as a colour: red, green, blue and alpha. Empty if the recipe has
  /// no rooms and no biome.
  std::vector<std::array<std::uint8_t, 4>> context{};
  /// For each vertex, what the ground looks like there. Empty if they were not wanted.
  std::vector<MaterialMix> materials{};
};

/// The surface of the sea, the lakes and the rivers in one tile. It runs on under their banks. On a
/// coarse tile, a river is lifted wherever the ground would bury it.
struct WaterMesh {
  /// What the positions are relative to.
  Vec3 origin{};
  std::vector<std::array<float, 3>> positions{};
  /// Three for each triangle, counter-clockwise from above.
  std::vector<std::uint16_t> indices{};
  /// For each vertex, as in Flow: the x and y of its velocity, and its rapids. Empty if all is
  /// still.
  std::vector<std::array<float, 3>> flow{};
};

}  // namespace berm
