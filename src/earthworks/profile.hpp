#pragma once

#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/station_line.hpp"
#include "features/site.hpp"

namespace berm {

/// Fits levels to the ground under a line. Only the profile's `pins` are looked at, not its pinned
/// points. The ground in the corridor's spans does not count.
Result<std::vector<Level>> fit_profile(const StationLine& line, const Profile& profile,
                                       const Corridor& corridor, const BuildingSite& site);

}  // namespace berm
