#pragma once

#include <optional>
#include <vector>

#include "earthworks/earthwork.hpp"
#include "features/site.hpp"

namespace berm {

/// The steps that a feature leaves in the ground below it, and those between its formation and its
/// neighbours' work. With an area, they are looked for only there.
Result<std::vector<Wall>> find_walls(const Earthwork& feature, const BuildingSite& site,
                                     const std::optional<Area>& area = {});

}  // namespace berm
