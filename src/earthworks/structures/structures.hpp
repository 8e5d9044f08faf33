#pragma once

#include <vector>

#include "earthworks/feature.hpp"
#include "earthworks/site.hpp"

namespace berm {

/// Appends the meshes of all that a feature has built in an area.
Result<void> build_structures(const Feature& feature, const BuildingSite& site, const Area& area,
                              std::vector<Structure>& structures);

}  // namespace berm
