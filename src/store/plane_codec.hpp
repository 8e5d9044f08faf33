#pragma once

#include <span>

#include "base/bytes.hpp"
#include "ground/archive.hpp"
#include "store/zstd.hpp"

namespace berm {

/// Lossless for any values; docs/format.md gives the layout.
Bytes encode_plane(const Plane& plane, Zstd& zstd);

/// Safe on any bytes; false if they are not a plane.
bool decode_plane(std::span<const std::byte> bytes, Zstd& zstd, Plane& plane);

}  // namespace berm
