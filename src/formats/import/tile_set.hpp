#pragma once

#include <span>

#include "formats/import/source.hpp"

namespace berm {

/// Whether they are several heightmaps with one name but for its end, as in `isle_x0_y0.r16`.
bool is_tile_set(std::span<const Source> sources);

/// Puts each tile of a set in its place, with the set's south-west sample at (0, 0).
Result<void> place_tiles(std::span<Source> tiles, const ImportSettings& settings, const Log& log);

}  // namespace berm
