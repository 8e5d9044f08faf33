#pragma once

#include "earthworks/design.hpp"

/// What is worked out for a corridor once, when it is laid, and never when it is read or moved.

namespace berm {

/// The steps of `design_corridor` that come before any fitting: the corridor is closed if its ends
/// meet, its stations are counted straight on, its pinned points become pins, and its formation
/// gets the room that its running surface needs.
Result<void> prepare_corridor(Corridor& corridor, const BuildingSite& site);

/// Settles a prepared corridor with the levels of a fit, and shortens each bridge to where it is
/// above the ground.
Result<Design> settle_fitted(Corridor corridor, std::vector<Level> levels,
                             const BuildingSite& site);

/// Of a corridor as a user gives it.
Result<Design> design_corridor(Corridor corridor, const BuildingSite& site);

}  // namespace berm
