#pragma once

#include "earthworks/earthwork.hpp"
#include "earthworks/station_line.hpp"

/// The two halves of Feature::walk_rims for a corridor. `elements` are in the order of their
/// stations, and `step` is in millimetres.

namespace berm {

/// Where its effect stops short: its two sides, its ends, and the ends of its spans.
Result<void> walk_outer_rims(const StationLine& line, std::span<const Element* const> elements,
                             double step, const VisitRim& visit);

/// Where two stretches of it meet and do not agree, at least within an area.
Result<void> walk_seams(const StationLine& line, std::span<const Element* const> elements,
                        const Area& area, double step, const VisitRim& visit);

}  // namespace berm
