#pragma once

#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/site.hpp"
#include "earthworks/station_line.hpp"

namespace berm {

/// Gives the points of a line, with more between them, at heights that are fitted to the ground.
/// They are whole millimetres. Only the profile's `pins` are looked at, not its pinned points. The
/// ground in `spans` does not count.
Result<std::vector<Vec3>> fit_profile(const StationLine& line, const Profile& profile,
                                      std::span<const Span> spans, const BuildingSite& site);

}  // namespace berm
