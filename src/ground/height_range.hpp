#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include <berm/grid.hpp>

namespace berm {

/// The greatest distance of a height from zero, in millimetres. Sources clamp to it.
inline constexpr std::int32_t max_height_mm = 100'000'000;

/// Bounds on some heights, in millimetres. By default it is empty: there is no ground.
struct HeightRange {
  std::int32_t low = std::numeric_limits<std::int32_t>::max();
  std::int32_t high = std::numeric_limits<std::int32_t>::min();

  bool empty() const { return low > high; }

  void include(HeightRange other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

inline std::int32_t clamp_height(std::int64_t mm) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(mm, -max_height_mm, max_height_mm));
}

/// The range of the heights that are not `no_data`.
HeightRange range_of(std::span<const std::int32_t> heights);

bool has_no_data(std::span<const std::int32_t> heights);

}  // namespace berm
