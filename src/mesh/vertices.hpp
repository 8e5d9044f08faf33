#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/coordinates.hpp"

/// Each writes a value for every post of a tile. `heights` has one more post all round.

namespace berm {

inline constexpr int bordered_posts = tile_posts + 2;

/// Heights are from `datum`, and a post with no data is put there.
void write_positions(std::span<const std::int32_t> heights, double spacing, std::int32_t datum,
                     std::span<std::array<float, 3>> positions);

/// All posts have data. `run` is two spacings, in millimetres.
void write_normals(std::span<const std::int32_t> heights, float run,
                   std::span<std::array<float, 3>> normals);

}  // namespace berm
