// Plain loops, which Highway has the compiler turn into each processor's SIMD.

#include "ground/height_range.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ground/height_range.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

HeightRange range_kernel(std::span<const std::int32_t> heights) {
  HeightRange range;
  for (const std::int32_t height : heights) {
    range.low = std::min(range.low, height == no_data ? max_height_mm * 2 : height);
    range.high = std::max(range.high, height);
  }
  return range;
}

std::int32_t least_kernel(std::span<const std::int32_t> heights) {
  std::int32_t least = 0;
  for (const std::int32_t height : heights) least = std::min(least, height);
  return least;
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(range_kernel);
HWY_EXPORT(least_kernel);

HeightRange range_of(std::span<const std::int32_t> heights) {
  return HWY_DYNAMIC_DISPATCH(range_kernel)(heights);
}

bool has_no_data(std::span<const std::int32_t> heights) {
  return HWY_DYNAMIC_DISPATCH(least_kernel)(heights) == no_data;
}

}  // namespace berm
#endif
