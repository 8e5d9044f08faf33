#pragma once

#include <optional>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/mesh.hpp>
#include <berm/result.hpp>
#include <berm/snapshot.hpp>

namespace berm {

/// Someone who looks at the ground, and how well they see.
struct Viewer {
  Vec3 eye{};
  /// If set, ground outside the cone about this direction that holds a picture `aspect` times as
  /// wide as it is tall is kept coarse.
  std::optional<Vec3> direction{};
  double aspect = 16.0 / 9;
  /// From the bottom of the picture to its top, in degrees (1 to 170) and in pixels.
  double field_of_view = 60;
  int lines = 1080;
  /// How far a coarse mesh may stray from the ground, in pixels (0.01 or more).
  double pixel_error = 2;
  /// If set, cells are also kept under this many pixels across, for the sake of shading.
  std::optional<double> cell_pixels{};
};

/// Chooses tiles that cover the ground in an area exactly once, each as coarse as the viewer
/// allows, and stitched to its neighbours. Tiles at the rim may reach beyond the area.
Result<std::vector<MeshTile>> select_tiles(const Snapshot& ground, const Area& area,
                                           const Viewer& viewer);

}  // namespace berm
