#pragma once

#include "formats/export/pieces.hpp"

namespace berm {

/// For a tile of a tileset's node: the strips that hang from its edges where the node meets others.
/// Each reaches as low as that edge is at any level, so no crack shows whichever levels meet there.
Result<Piece> skirt_of(const Piece& ground, const ExportJob& job);

}  // namespace berm
