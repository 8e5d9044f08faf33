#pragma once

#include <vector>

#include "earthworks/alignment.hpp"

/// Each appends the meshes of what a feature has built in a scope.

namespace berm {

/// Its walls alone.
Result<void> build_walls(const Earthwork& feature, const BuildingSite& site,
                         const BuildScope& scope, std::vector<Structure>& structures);

/// Its walls, running surface, bridges and tunnels.
Result<void> build_line(const Earthwork& feature, const Alignment& alignment,
                        const BuildingSite& site, const BuildScope& scope,
                        std::vector<Structure>& structures);

/// Feature::footing_reach of each of those.
double wall_reach(double spacing);
double line_footing_reach(const Alignment& alignment, const Area& changed, double spacing);

}  // namespace berm
