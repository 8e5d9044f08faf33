#pragma once

#include <vector>

#include <berm/stream.hpp>

namespace berm {

/// Gives a host the water of those of some tiles that a lake enters. The sea needs no mesh.
Result<void> add_lakes(const Snapshot& ground, std::vector<MeshTile> tiles, MeshHost& host);

}  // namespace berm
