#pragma once

#include <vector>

#include <berm/journal.hpp>

#include "base/coordinates.hpp"

namespace berm {

/// What the journal must say of one tile.
struct Mark {
  TileKey key;
  Cause cause;
  std::uint16_t bits;
  /// The posts about the cells that may have changed.
  PostBox box;
};

/// Joins marks that say the same of neighbouring tiles into rectangles, each of which is an entry.
/// So a long diagonal line gives a staircase, and not its bounding box.
std::vector<Change> entries_of(std::vector<Mark> marks, const Grid& grid);

}  // namespace berm
