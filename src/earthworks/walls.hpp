#pragma once

#include <optional>
#include <vector>

#include "earthworks/earthwork.hpp"
#include "features/site.hpp"

namespace berm {

/// Compares a feature's rims with the ground below it. With an area, rims are looked at only there.
Result<std::vector<Wall>> find_walls(const Earthwork& feature, const BuildingSite& site,
                                     const std::optional<Area>& area = {});

}  // namespace berm
