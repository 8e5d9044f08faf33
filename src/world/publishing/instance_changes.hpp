#pragma once

#include <span>
#include <vector>

#include "store/comparison.hpp"
#include "world/population.hpp"
#include "world/publishing/feature_changes.hpp"
#include "world/view.hpp"

/// How the instances of two states differ. Finding out costs only what differs between the states.

namespace berm {

/// Where the heights, holes or features of two states may differ.
std::vector<Area> disturbed_areas(const Comparison& comparison, const FeatureChanges& features);

/// Where water that came or went may have hidden a recipe's instances, or given them back.
std::vector<Area> flooded_woods(const Comparison& comparison);

/// The plots that are stored otherwise, and the `disturbed` ones in which `compare_instances` would
/// find something.
Result<std::vector<TileKey>> changed_plots(const Comparison& comparison,
                                           std::span<const Area> disturbed, Residency& residency);

Result<InstanceChanges> compare_instances(const Comparison& comparison, Residency& residency);

}  // namespace berm
