#pragma once

#include <array>
#include <span>

#include <berm/mesh.hpp>
#include <berm/result.hpp>

#include "ground/source.hpp"

namespace berm {

/// One for each of a tile's posts. `heights` are those posts with one more all round, and are
/// `is_whole` if all have data.
Result<void> find_normals(const SurfaceSource& source, const Grid& grid, const MeshTile& tile,
                          std::span<const std::int32_t> heights, bool is_whole,
                          std::span<std::array<float, 3>> normals);

}  // namespace berm
