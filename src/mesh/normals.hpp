#pragma once

#include <array>
#include <span>

#include <berm/mesh.hpp>
#include <berm/result.hpp>

#include "ground/source.hpp"

namespace berm {

/// The fall across a post, over two cells; one-sided at the rim of the data.
inline float fall_across(std::int32_t before, std::int32_t here, std::int32_t after) {
  const auto half = [](std::int32_t from, std::int32_t to) {
    return from == no_data || to == no_data ? 0 : from - to;
  };
  const bool one_sided = before == no_data || after == no_data;
  return static_cast<float>((half(before, here) + half(here, after)) * (one_sided ? 2 : 1));
}

/// One for each of a tile's posts. `heights` are those posts with one more all round, and are
/// `is_whole` if all have data.
Result<void> find_normals(const SurfaceSource& source, const Grid& grid, const MeshTile& tile,
                          std::span<const std::int32_t> heights, bool is_whole,
                          std::span<std::array<float, 3>> normals);

}  // namespace berm
