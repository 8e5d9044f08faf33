#pragma once

#include <vector>

#include <berm/feature.hpp>

#include "earthworks/poses/true_line.hpp"

namespace berm {

/// See Feature::stations.
Result<std::vector<Station>> long_section_of(const Design& design, const TrueLine& true_line,
                                             double step);

}  // namespace berm
