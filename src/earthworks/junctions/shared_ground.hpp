#pragma once

#include <span>

#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {

/// How far above and below the ranges of its features `bake_together` may leave the ground.
inline constexpr std::int32_t junction_rise_mm = 500;

/// Bakes features into a window, from the bottom of the stack. It then gives each formation back
/// what the others' batters took, and makes one surface of those that meet. Rivers come first,
/// wherever they are in the stack, and are kept open. `cells` may be null.
void bake_together(Features features, const Grid& grid, const Window& window,
                   std::span<std::int32_t> heights, Cells* cells);

/// False only if that gives, in an area, just what their own bakes do.
bool may_need_settling(std::span<const Feature* const> features, const Area& area);

}  // namespace berm
