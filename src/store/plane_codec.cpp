// Posts with no data go into a bit mask. The others are divided by their common step (many sources
// hold whole centimetres or metres), and replaced by their differences along x and along y, taken
// as many times as pays: once each is the planar predictor, and smooth ground repays more. The
// residuals are zigzagged, split into planes of bytes, and given to zstd. All of the arithmetic
// wraps, so it is exact for any values.

#include "store/plane_codec.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace berm {
namespace {

constexpr std::size_t max_passes = 6;

using Words = std::span<std::uint32_t>;

std::size_t mask_bytes(std::size_t count) { return (count + 7) / 8; }

struct Header {
  std::int32_t first;
  std::uint32_t step;
  /// Passes alternate, starting along x.
  std::uint8_t passes;
  std::uint8_t byte_planes;
  std::uint16_t has_mask;
};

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

/// Steps from the first post with data. A post without repeats its neighbour, to stay predictable.
void normalise(std::span<const std::int32_t> plane, std::size_t side, Header& header, Words words) {
  const std::size_t count = plane.size();
  const auto first =
      std::ranges::find_if(plane, [](std::int32_t value) { return value != no_data; });
  header.first = first != plane.end() ? *first : 0;
  header.has_mask = static_cast<std::uint16_t>(std::ranges::count(plane, no_data) != 0);
  for (std::size_t i = 0; i < count; ++i)
    words[i] = static_cast<std::uint32_t>(plane[i]) - static_cast<std::uint32_t>(header.first);
  for (std::size_t i = 0; i < count && header.has_mask != 0; ++i) {
    if (plane[i] == no_data) words[i] = i == 0 ? 0 : words[i < side ? i - 1 : i - side];
  }
  std::int64_t step = 0;
  for (std::size_t i = 0; i < count && step != 1; ++i) {
    const std::int64_t value = static_cast<std::int32_t>(words[i]);
    if (value != 0 && (step == 0 || value % step != 0)) step = std::gcd(step, value);
  }
  header.step = static_cast<std::uint32_t>(step);
  if (step <= 1) return;
  for (std::uint32_t& word : words)
    word = static_cast<std::uint32_t>(static_cast<std::int32_t>(word) / step);
}

}  // namespace

Bytes encode_plane(std::span<const std::int32_t> values, Zstd& zstd, std::size_t width) {
  const std::size_t count = values.size();
  std::vector<std::uint32_t> buffers(2 * count);
  Words best = Words(buffers).first(count);
  Words trial = Words(buffers).last(count);
  Header header{};
  normalise(values, width, header, best);
  for (std::uint32_t cost = cost_of(best); header.passes < max_passes; ++header.passes) {
    differentiate(best, width, header.passes, trial);
    const std::uint32_t trial_cost = cost_of(trial);
    // The first pass alone may gain nothing where the second does, as on a slope facing north.
    if (trial_cost >= cost && header.passes > 0) break;
    cost = trial_cost;
    std::swap(best, trial);
  }

  std::uint32_t all_bits = 0;
  for (std::uint32_t& word : best) all_bits |= word = zigzag(word);
  header.byte_planes = static_cast<std::uint8_t>((std::bit_width(all_bits) + 7) / 8);
  Bytes body(header.byte_planes * count + header.has_mask * mask_bytes(count));
  for (std::size_t byte = 0; byte < header.byte_planes; ++byte) {
    std::ranges::transform(best, &body[byte * count], [&](std::uint32_t word) {
      return static_cast<std::byte>(word >> 8 * byte);
    });
  }
  for (std::size_t i = 0; i < count && header.has_mask != 0; ++i) {
    if (values[i] == no_data) body[header.byte_planes * count + i / 8] |= std::byte{1} << i % 8;
  }

  ByteWriter out;
  out.put(header);
  out.put_bytes(zstd.compress(body, count));
  return out.take();
}

bool decode_plane(std::span<const std::byte> bytes, Zstd& zstd, std::span<std::int32_t> values,
                  std::size_t width) {
  const std::size_t count = values.size();
  ByteReader in(bytes);
  const auto header = in.get<Header>();
  const std::span<const std::byte> frame = in.get_bytes();
  if (!in.complete() || header.passes > max_passes || header.byte_planes > 4 || header.has_mask > 1)
    return false;
  const std::size_t size = header.byte_planes * count + header.has_mask * mask_bytes(count);
  const std::optional<Bytes> body = zstd.decompress(frame, size);
  if (!body || body->size() != size) return false;

  std::vector<std::uint32_t> words(count);
  for (std::size_t byte = 0; byte < header.byte_planes; ++byte) {
    const std::byte* from = &(*body)[byte * count];
    for (std::size_t i = 0; i < count; ++i)
      words[i] |= std::to_integer<std::uint32_t>(from[i]) << 8 * byte;
  }
  for (std::uint32_t& word : words) word = unzigzag(word);
  for (std::size_t pass = header.passes; pass-- > 0;) integrate(words, width, pass);
  std::ranges::transform(words, values.begin(), [&](std::uint32_t word) {
    return static_cast<std::int32_t>(word * header.step + static_cast<std::uint32_t>(header.first));
  });
  for (std::size_t i = 0; i < count && header.has_mask != 0; ++i) {
    if (((*body)[header.byte_planes * count + i / 8] >> i % 8 & std::byte{1}) != std::byte{0})
      values[i] = no_data;
  }
  return true;
}

}  // namespace berm
