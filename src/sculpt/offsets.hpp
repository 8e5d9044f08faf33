#pragma once

#include <algorithm>
#include <cstdint>

#include "ground/height_range.hpp"

/// Sculpting is stored as each post's offset from the base, so untouched posts are zero.

namespace berm {

/// What a post that has no base is measured from. It is below every height, so that filling a void
/// never gives an offset of zero.
inline constexpr std::int32_t void_floor = -2 * max_height_mm;

inline std::int32_t sculpted(std::int32_t base, std::int32_t offset) {
  // The sum wraps and is clamped, so that an offset from a file that is not sound does no harm.
  const auto from = static_cast<std::uint32_t>(base == no_data ? void_floor : base);
  const auto sum = static_cast<std::int32_t>(from + static_cast<std::uint32_t>(offset));
  return offset == 0 ? base : std::min(std::max(sum, -max_height_mm), max_height_mm);
}

/// Makes each of some heights of the base what `sculpted` gives.
void add_offsets(std::span<const std::int32_t> offsets, std::span<std::int32_t> heights);

/// Makes each of some heights its offset from the base.
void subtract_base(std::span<const std::int32_t> base, std::span<std::int32_t> heights);

/// Makes each of some heights, which all have data, that of its base, or `void_floor`.
void subtract_offsets(std::span<const std::int32_t> offsets, std::span<std::int32_t> heights);

}  // namespace berm
