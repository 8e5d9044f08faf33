#pragma once

#include "earthworks/alignment.hpp"
#include "earthworks/structures/builder.hpp"

/// The things that are built along a corridor, each between two stations.

namespace berm {

/// Track or road.
void add_running_surface(const Alignment& alignment, double from, double to, double spacing,
                         StructureBuilder& builder);

/// A deck with parapets, and its piers.
Result<void> add_bridge(const Alignment& alignment, const Span& span, const BuildingSite& site,
                        StructureBuilder& builder);

/// The lining, the portals, and a hood wherever else the bore breaks out of the ground.
Result<void> add_tunnel(const Alignment& alignment, const Span& span, const BuildingSite& site,
                        StructureBuilder& builder);

/// Half of the width of a mouth's portal, in metres: enough to stand over every cell that can be a
/// hole.
double portal_half_width(const Mouth& mouth, double spacing);

/// How far from a block of its hood the ground can be that shapes it, in metres.
double hood_reach(const Mouth& mouth, double spacing);

/// A step in the ground falls anywhere within a cell's diagonal of where it is meant to, in
/// spacings.
inline constexpr double step_width = 1.42;

}  // namespace berm
