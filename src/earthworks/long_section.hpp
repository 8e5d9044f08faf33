#pragma once

#include <vector>

#include <berm/feature.hpp>

#include "earthworks/design.hpp"

namespace berm {

/// See Feature::stations.
Result<std::vector<Station>> long_section_of(const Design& design, double step);

}  // namespace berm
