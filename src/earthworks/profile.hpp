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

/// Levels that pass near to a profile's pins and near to its grade, moved to keep to both exactly.
std::vector<Level> through_pins(const std::vector<Level>& levels, const StationLine& line,
                                const Profile& profile);

}  // namespace berm
