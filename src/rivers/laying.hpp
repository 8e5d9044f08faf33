#pragma once

#include <berm/river.hpp>

#include "rivers/site.hpp"

namespace berm {

Result<SharedFeature> make_river(const River& river, const RiverSite& site);

/// Fits rivers together, so that each meets the one that it flows into. Those with no ground are
/// left out.
Result<std::vector<SharedFeature>> make_rivers(std::span<const River> rivers,
                                               const RiverSite& site);

}  // namespace berm
