#pragma once

#include <vector>

#include <berm/feature.hpp>

#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {

/// Where a line's trains could not go on along a railway that it ends on, or could not pass those
/// of one beside it. Each slice that has such a fault gives one.
std::vector<Conflict> find_rail_faults(const NearLine& line, const Neighbourhood& neighbourhood);

}  // namespace berm
