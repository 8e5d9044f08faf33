#pragma once

#include <vector>

#include <berm/feature.hpp>

#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {

/// Conflicts are listed once in each square of this many metres. An area that they are looked for
/// in is made of whole ones.
inline constexpr double conflict_square = 16;

/// Those in an area, less its north and east edges. It asks the site for the finished ground.
Result<std::vector<Conflict>> find_conflicts(Features features, const Area& area,
                                             const BuildingSite& site);

}  // namespace berm
