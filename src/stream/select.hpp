#pragma once

#include "stream/eye.hpp"

namespace berm {

struct SelectedTile {
  MeshTile tile;
  /// Holds its ground.
  HeightRange range;
};

/// As select_tiles, with the detail that the other parts need too.
Result<std::vector<SelectedTile>> select_for(const Snapshot& ground, const Area& area,
                                             const Viewer& viewer, const SceneParts& parts);

}  // namespace berm
