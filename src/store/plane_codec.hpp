#pragma once

#include <span>

#include "base/bytes.hpp"
#include "ground/archive.hpp"
#include "store/zstd.hpp"

namespace berm {

/// Lossless for any values; docs/format.md gives the layout.
/// `values` are a Plane, or a smaller rectangle that has `width` to a row.
Bytes encode_plane(std::span<const std::int32_t> values, Zstd& zstd,
                   std::size_t width = tile_cells);

/// Safe on any bytes; false if they are not a plane of that size.
bool decode_plane(std::span<const std::byte> bytes, Zstd& zstd, std::span<std::int32_t> values,
                  std::size_t width = tile_cells);

}  // namespace berm
