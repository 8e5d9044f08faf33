#pragma once

#include <vector>

#include "earthworks/alignment.hpp"

/// Each appends the meshes of what a feature has built in an area.

namespace berm {

/// Its walls alone.
Result<void> build_walls(const Earthwork& feature, const BuildingSite& site, const Area& area,
                         std::vector<Structure>& structures);

/// Its walls, running surface, bridges and tunnels.
Result<void> build_line(const Earthwork& feature, const Alignment& alignment,
                        const BuildingSite& site, const Area& area,
                        std::vector<Structure>& structures);

}  // namespace berm
