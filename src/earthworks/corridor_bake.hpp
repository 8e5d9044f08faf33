#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <berm/grid.hpp>

#include "earthworks/earthwork.hpp"
#include "earthworks/element.hpp"
#include "ground/source.hpp"

namespace berm {

/// Cuts and fills a window to a corridor, and sets the classes of its cells unless `cells` is null.
/// `elements` are those near the window, in the order of their stations.
void bake_corridor(std::vector<const Element*> elements, const Grid& grid, const Window& window,
                   std::span<std::int32_t> heights, Cells* cells, FormationMarks* marks);

}  // namespace berm
