// Plain loops, which Highway has the compiler turn into each processor's SIMD.

#include "store/residuals.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "store/residuals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

using Words = std::span<std::uint32_t>;

std::uint32_t zigzag(std::uint32_t value) { return value << 1U ^ (0U - (value >> 31U)); }
std::uint32_t unzigzag(std::uint32_t value) { return value >> 1U ^ (0U - (value & 1U)); }

/// A pass along an axis leaves as many values alone at its start as there were passes before it,
/// plus one: those have too few neighbours for a difference of that order.
std::size_t untouched(std::size_t pass) { return pass / 2 + 1; }

void differentiate(Words from, std::size_t side, std::size_t pass, Words to) {
  const std::size_t count = from.size();
  if (pass % 2 == 0) {
    const std::size_t start = std::min(untouched(pass), side);
    for (std::size_t i = 1; i < count; ++i) to[i] = from[i] - from[i - 1];
    for (std::size_t row = 0; row < count; row += side) std::copy_n(&from[row], start, &to[row]);
  } else {
    const std::size_t start = std::min(untouched(pass) * side, count);
    std::copy_n(from.begin(), start, to.begin());
    for (std::size_t i = start; i < count; ++i) to[i] = from[i] - from[i - side];
  }
}

void integrate(Words words, std::size_t side, std::size_t pass) {
  const std::size_t start = untouched(pass);
  if (pass % 2 == 1) {
    for (std::size_t i = start * side; i < words.size(); ++i) words[i] += words[i - side];
    return;
  }
  for (std::size_t row = 0; row < words.size() && start < side; row += side) {
    std::uint32_t sum = words[row + start - 1];
    for (std::size_t x = start; x < side; ++x) words[row + x] = sum += words[row + x];
  }
}

/// In proportion to the bits that residuals need: a float's bits are close to its logarithm.
std::uint32_t cost_of(Words words) {
  std::uint32_t cost = 0;
  for (const std::uint32_t word : words) {
    const auto size = static_cast<float>(static_cast<std::int32_t>(zigzag(word) >> 1U | 1U));
    cost += std::bit_cast<std::uint32_t>(size) >> 16U;
  }
  return cost;
}

Residuals predict(Words best, std::size_t width) {
  const std::size_t count = best.size();
  std::vector<std::uint32_t> spare(count);
  Words trial = spare;
  std::uint8_t passes = 0;
  for (std::uint32_t cost = 0; passes < max_passes; ++passes) {
    differentiate(best, width, passes, trial);
    const std::uint32_t trial_cost = cost_of(trial);
    // The first pass alone may gain nothing where the second does, as on a slope facing north.
    if (trial_cost >= cost && passes > 0) break;
    cost = trial_cost;
    std::swap(best, trial);
  }

  std::uint32_t all_bits = 0;
  for (std::uint32_t& word : best) all_bits |= word = zigzag(word);
  Bytes bytes((std::bit_width(all_bits) + 7) / 8 * count);
  for (std::size_t byte = 0; byte * count < bytes.size(); ++byte) {
    std::byte* to = &bytes[byte * count];
    for (const std::uint32_t word : best) *to++ = static_cast<std::byte>(word >> 8 * byte);
  }
  return {passes, std::move(bytes)};
}

void restore(std::span<const std::byte> bytes, std::size_t passes, std::size_t width, Words words) {
  const std::size_t count = words.size();
  for (std::size_t byte = 0; byte * count < bytes.size(); ++byte) {
    const std::byte* from = &bytes[byte * count];
    for (std::size_t i = 0; i < count; ++i)
      words[i] |= std::to_integer<std::uint32_t>(from[i]) << 8 * byte;
  }
  for (std::uint32_t& word : words) word = unzigzag(word);
  for (std::size_t pass = passes; pass-- > 0;) integrate(words, width, pass);
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(predict);
HWY_EXPORT(restore);

Residuals residuals_of(std::span<std::uint32_t> words, std::size_t width) {
  return HWY_DYNAMIC_DISPATCH(predict)(words, width);
}

void restore_words(std::span<const std::byte> bytes, std::size_t passes, std::size_t width,
                   std::span<std::uint32_t> words) {
  HWY_DYNAMIC_DISPATCH(restore)(bytes, passes, width, words);
}

}  // namespace berm
#endif
