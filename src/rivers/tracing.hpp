#pragma once

#include <vector>

#include "rivers/site.hpp"

namespace berm {

/// The way that water takes from a source, as points about `step` apart. It goes on for up to
/// `most` metres.
Result<std::vector<Vec2>> trace_downhill(Vec2 source, double most, double step,
                                         const RiverSite& site);

}  // namespace berm
