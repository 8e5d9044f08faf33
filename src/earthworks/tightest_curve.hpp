#pragma once

#include <optional>

#include <berm/feature.hpp>

#include "earthworks/design.hpp"

namespace berm {

/// Its station is counted with the line's equations. Nothing for a line that is straight.
std::optional<TightestCurve> tightest_curve_of(const Design& design);

/// Refuses a line that is tighter than its Corridor::min_radius.
Result<void> require_min_radius(const Design& design);

}  // namespace berm
