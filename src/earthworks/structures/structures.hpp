#pragma once

#include <vector>

#include "earthworks/alignment.hpp"

namespace berm {

/// Appends the meshes of what a feature has built in a scope: its walls and, if it is a line, its
/// running surface, bridges and tunnels.
Result<void> build_earthwork(const Earthwork& feature, const BuildingSite& site,
                             const BuildScope& scope, std::vector<Structure>& structures);

/// Feature::footing_reach of walls alone, and of a line.
double wall_reach(double spacing);
double line_footing_reach(const Alignment& alignment, const Area& changed, double spacing);

}  // namespace berm
