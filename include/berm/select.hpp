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
  /// These two matter only with `frustum_only`. The picture is `aspect` times as wide as it is
  /// tall.
  std::optional<Vec3> direction{};
  double aspect = 16.0 / 9;
  /// From the bottom of the picture to its top, in degrees (1 to 170) and in pixels.
  double field_of_view = 60;
  int lines = 1080;
  /// 99% of the ground that is seen is drawn within this many pixels of its place (0.01 or more).
  double pixel_error = 2;
  /// If set, cells are also kept under this many pixels across, for the sake of shading.
  std::optional<double> cell_pixels{};
  /// Keeps ground coarse outside the cone about `direction` that holds the picture. That takes
  /// about a third of the tiles, but each turn then sends new ones.
  bool frustum_only = false;
};

/// Chooses tiles that cover the ground in an area exactly once, each as coarse as the viewer
/// allows, and stitched to its neighbours. Tiles at the rim may reach beyond the area.
Result<std::vector<MeshTile>> select_tiles(const Snapshot& ground, const Area& area,
                                           const Viewer& viewer);

}  // namespace berm
