#pragma once

#include <berm/river.hpp>

#include "rivers/course.hpp"

namespace berm {

/// Checks all of a river but its course.
Result<void> require_sound_section(const River& river);
Result<void> require_width_and_depth(double width, double depth);

/// Of the name and the banks of `river`, which are sound, and nodes whose levels never rise.
SharedFeature river_of(const River& river, std::vector<RiverNode> nodes, double spacing);

Result<SharedFeature> load_river(const Archive& archive, const Record& record);

inline constexpr FeatureKind river_kind{3, load_river};

/// A dike stands this many metres above the water, and a fitted river lies so far under the ground.
inline constexpr double freeboard = 0.4;

}  // namespace berm
