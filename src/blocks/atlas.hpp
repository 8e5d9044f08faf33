#pragma once

#include <optional>
#include <span>
#include <vector>

#include <berm/block_mesh.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"

/// A sheet is cut up as it comes in, so nothing later can read across a tile's edge.

namespace berm {

inline constexpr int max_sheet_side = 8192;

/// Each tile as it is stored: its pixels, and a last byte of 1.
Result<std::vector<Bytes>> cut_tiles(const Atlas& atlas);

/// Nothing unless they are a stored tile of that size.
std::optional<TilePixels> read_tile(std::span<const std::byte> bytes, int size);

/// Gives clear pixels the mean colour of the rest, so that filtering leaves no dark fringe.
void colour_clear_pixels(TilePixels& tile);

/// What a record map needs: 1 for a stored tile, and the exclusive or of two, less its trailing
/// zeros.
std::optional<std::int32_t> count_tile(std::span<const std::byte> bytes);
std::optional<Bytes> toggle_tiles(std::span<const std::byte> a, std::span<const std::byte> b);

}  // namespace berm
