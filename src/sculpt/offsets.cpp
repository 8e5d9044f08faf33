// Plain loops, which Highway has the compiler turn into each processor's SIMD.

#include "sculpt/offsets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sculpt/offsets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

using In = std::span<const std::int32_t>;
using Out = std::span<std::int32_t>;

void add_kernel(In offsets, Out heights) {
  for (std::size_t i = 0; i < offsets.size(); ++i) heights[i] = sculpted(heights[i], offsets[i]);
}

void base_kernel(In base, Out heights) {
  for (std::size_t i = 0; i < base.size(); ++i) {
    const auto from = static_cast<std::uint32_t>(base[i] == no_data ? void_floor : base[i]);
    heights[i] = heights[i] == no_data
                     ? 0
                     : static_cast<std::int32_t>(static_cast<std::uint32_t>(heights[i]) - from);
  }
}

void subtract_kernel(In offsets, Out heights) {
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    heights[i] = static_cast<std::int32_t>(static_cast<std::uint32_t>(heights[i]) -
                                           static_cast<std::uint32_t>(offsets[i]));
  }
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(add_kernel);
HWY_EXPORT(base_kernel);
HWY_EXPORT(subtract_kernel);

void add_offsets(std::span<const std::int32_t> offsets, std::span<std::int32_t> heights) {
  HWY_DYNAMIC_DISPATCH(add_kernel)(offsets, heights);
}

void subtract_base(std::span<const std::int32_t> base, std::span<std::int32_t> heights) {
  HWY_DYNAMIC_DISPATCH(base_kernel)(base, heights);
}

void subtract_offsets(std::span<const std::int32_t> offsets, std::span<std::int32_t> heights) {
  HWY_DYNAMIC_DISPATCH(subtract_kernel)(offsets, heights);
}

}  // namespace berm
#endif
