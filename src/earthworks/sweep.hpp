#pragma once

#include <cstdint>
#include <vector>

#include "earthworks/stretches.hpp"

/// The quick way to bake a line that turns gently and keeps its section, as most do.

namespace berm {

/// Whether, of these elements, the nearest to any point is sure to be a stretch.
bool is_gentle(Elements elements);

/// For each post of a window, what all of its stretches allow together. Where they conflict, `low`
/// is above `high`, and Stretches must decide.
std::vector<HeightLimits> sweep_height_limits(Elements gentle, const Grid& grid,
                                              const Window& window);

/// For each post, is_on_formation of the centre of the cell to its north-east.
std::vector<std::uint8_t> sweep_formation(Elements gentle, const Grid& grid, const Window& window);

}  // namespace berm
