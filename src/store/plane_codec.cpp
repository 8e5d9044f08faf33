// Posts with no data go into a bit mask. The others are divided by their common step (many sources
// hold whole centimetres or metres), and replaced by their differences along x and along y, taken
// as many times as pays: once each is the planar predictor, and smooth ground repays more. The
// residuals are zigzagged, split into planes of bytes, and given to zstd. All of the arithmetic
// wraps, so it is exact for any values.

#include "store/plane_codec.hpp"

#include <algorithm>
#include <numeric>

#include "ground/height_range.hpp"
#include "store/residuals.hpp"

namespace berm {
namespace {

std::size_t mask_bytes(std::size_t count) { return (count + 7) / 8; }

struct Header {
  std::int32_t first;
  std::uint32_t step;
  /// Passes alternate, starting along x.
  std::uint8_t passes;
  std::uint8_t byte_planes;
  std::uint16_t has_mask;
};

/// Steps from the first post with data. A post without repeats its neighbour, to stay predictable.
void normalise(std::span<const std::int32_t> plane, std::size_t side, Header& header,
               std::span<std::uint32_t> words) {
  const std::size_t count = plane.size();
  const auto first =
      std::ranges::find_if(plane, [](std::int32_t value) { return value != no_data; });
  header.first = first != plane.end() ? *first : 0;
  header.has_mask = static_cast<std::uint16_t>(has_no_data(plane));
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
  std::vector<std::uint32_t> words(count);
  Header header{};
  normalise(values, width, header, words);
  auto [passes, body] = residuals_of(words, width);
  header.passes = passes;
  header.byte_planes = static_cast<std::uint8_t>(body.size() / count);
  body.resize(body.size() + header.has_mask * mask_bytes(count));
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
  restore_words(std::span(*body).first(header.byte_planes * count), header.passes, width, words);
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
