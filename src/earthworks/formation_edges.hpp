#pragma once

#include "earthworks/alignment.hpp"

namespace berm {

/// Earthwork::walk_edges for a corridor: its sides outside its tunnels, and its ends.
Result<void> walk_formation_edges(const Alignment& alignment, const Area& area, double step,
                                  const VisitEdge& visit);

}  // namespace berm
