#pragma once

#include <berm/brush.hpp>
#include <berm/result.hpp>

#include "sculpt/kernels.hpp"

/// The shapes that brushes give the ground, in millimetres, at the posts that a tile owns.

namespace berm {

/// Level beyond the ends, which differ in plan.
void ramp_heights(const Ramp& ramp, const Grid& grid, TileKey key, Values& heights_mm);

Result<void> validate(const Heightmap& heightmap);

/// A heightmap stretched over an area, and read bilinearly.
void heightmap_heights(const Heightmap& heightmap, const Area& area, const Grid& grid, TileKey key,
                       Values& heights_mm);

}  // namespace berm
