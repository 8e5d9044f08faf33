#pragma once

#include "earthworks/design.hpp"

namespace berm {

/// The design with one of its points moved.
Result<Design> move_point(const Design& design, const MovePoint& move, const BuildingSite& site);

}  // namespace berm
