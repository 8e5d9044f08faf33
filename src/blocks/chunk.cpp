// A chunk is a sorted palette, and a plane of bits for each bit of the index into it. Packing and
// unpacking go by runs of equal blocks along a row, whose ends come from shifting the planes
// against themselves. The blocks of one value are found by and-ing whole planes, with nothing
// unpacked.

#include "blocks/chunk.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>
#include <utility>

namespace berm {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

int planes_for(std::size_t palette_size) {
  return static_cast<int>(std::bit_width(palette_size - 1));
}

/// Calls `use(x, row, length)` for each run of blocks that have one index.
template <class Use>
void for_each_run(const Chunk& chunk, Use use) {
  for (int row = 0; row < chunk_rows; ++row) {
    std::uint32_t ends = 1U << 31U;
    for (int plane = 0; plane < chunk.planes(); ++plane)
      ends |= chunk.row(plane, row) ^ chunk.row(plane, row) >> 1U;
    for (int x = 0; ends != 0; ends &= ends - 1) {
      const int next = std::countr_zero(ends) + 1;
      use(x, row, next - x);
      x = next;
    }
  }
}

std::vector<BlockValue> palette_of(const ChunkValues& values) {
  std::vector<BlockValue> palette;
  // Lets few repeats through to the sort.
  std::array<BlockValue, 251> lately{};
  lately.fill(~0U);
  BlockValue last = ~0U;
  for (const BlockValue value : values) {
    if (std::exchange(last, value) == value) continue;
    if (std::exchange(lately[value % lately.size()], value) != value) palette.push_back(value);
  }
  std::ranges::sort(palette);
  palette.erase(std::ranges::unique(palette).begin(), palette.end());
  return palette;
}

Bytes bytes_of(std::span<const BlockValue> palette, std::span<const ChunkBits> planes) {
  if (palette.size() == 1 && palette.front() == 0) return {};
  const auto size = static_cast<std::uint32_t>(palette.size());
  Bytes bytes;
  bytes.reserve(word_bytes + palette.size_bytes() + planes.size_bytes());
  for (const std::span<const std::byte> part :
       {std::as_bytes(std::span(&size, 1)), std::as_bytes(palette), std::as_bytes(planes)})
    bytes.insert(bytes.end(), part.begin(), part.end());
  return bytes;
}

}  // namespace

std::optional<Chunk> Chunk::of(std::span<const std::byte> bytes) {
  Chunk chunk;
  if (bytes.empty()) return chunk;
  if (bytes.size() < word_bytes) return std::nullopt;
  chunk.size_ = word(bytes.data(), 0);
  if (chunk.size_ == 0 || chunk.size_ > std::tuple_size_v<ChunkValues>) return std::nullopt;
  chunk.planes_ = planes_for(chunk.size_);
  const std::size_t head = word_bytes * (1 + chunk.size_);
  if (bytes.size() != head + chunk.planes_ * sizeof(ChunkBits)) return std::nullopt;
  chunk.palette_ = bytes.data() + word_bytes;
  chunk.bits_ = bytes.data() + head;
  return chunk;
}

void Chunk::find(std::uint32_t index, ChunkBits& bits) const {
  // A copy, which the compiler knows that `bits` is no part of.
  const Chunk chunk = *this;
  bits.fill(~0U);
  for (int plane = 0; plane < chunk.planes_; ++plane) {
    const std::uint32_t flip = (index >> plane & 1U) - 1;
    for (int i = 0; i < chunk_rows; ++i) bits[i] &= chunk.row(plane, i) ^ flip;
  }
}

void Chunk::unpack(ChunkValues& values) const {
  for_each_run(*this, [&](int x, int row_number, int length) {
    std::fill_n(&values[row_number * chunk_blocks + x], length, value(index_at(x, row_number)));
  });
}

Bytes pack_chunk(const ChunkValues& values) {
  const std::vector<BlockValue> palette = palette_of(values);
  std::vector<ChunkBits> planes(planes_for(palette.size()));
  for (int row = 0; row < chunk_rows; ++row) {
    const BlockValue* own = &values[static_cast<std::size_t>(row) * chunk_blocks];
    for (int x = 0, end = 1; x < chunk_blocks; x = end++) {
      while (end < chunk_blocks && own[end] == own[x]) ++end;
      const std::uint32_t run = ~0U >> (chunk_blocks - (end - x)) << x;
      auto index =
          static_cast<unsigned>(std::ranges::lower_bound(palette, own[x]) - palette.begin());
      for (; index != 0; index &= index - 1) planes[std::countr_zero(index)][row] |= run;
    }
  }
  return bytes_of(palette, planes);
}

Bytes uniform_chunk(BlockValue value) { return bytes_of({&value, 1}, {}); }

std::optional<std::int32_t> count_blocks(std::span<const std::byte> bytes) {
  const std::optional<Chunk> chunk = Chunk::of(bytes);
  if (!chunk) return std::nullopt;
  std::vector<std::int32_t> counts(std::size_t{1} << chunk->planes());
  for_each_run(*chunk,
               [&](int x, int row, int length) { counts[chunk->index_at(x, row)] += length; });
  std::int32_t all = 0;
  for (std::uint32_t index = 0; index < chunk->size(); ++index) {
    const BlockValue value = chunk->value(index);
    const bool is_in_order = index == 0 || chunk->value(index - 1) < value;
    if (!is_in_order || counts[index] == 0 || value_of(block_of(value)) != value)
      return std::nullopt;
    all += counts[index];
  }
  const std::int32_t air = chunk->value(0) == 0 ? counts[0] : 0;
  if (all != std::tuple_size_v<ChunkValues> || all == air) return std::nullopt;
  return all - air;
}

std::optional<Bytes> toggle_blocks(std::span<const std::byte> a, std::span<const std::byte> b) {
  const std::optional<Chunk> first = Chunk::of(a);
  const std::optional<Chunk> second = Chunk::of(b);
  if (!first || !second) return std::nullopt;
  if (first->planes() + second->planes() == 0)
    return uniform_chunk(first->value(0) ^ second->value(0));
  const auto values = std::make_unique_for_overwrite<std::array<ChunkValues, 2>>();
  auto& [mine, other] = *values;
  first->unpack(mine);
  second->unpack(other);
  std::ranges::transform(mine, other, mine.begin(), std::bit_xor());
  return pack_chunk(mine);
}

ChunkBits differing_blocks(const Chunk& a, const Chunk& b) {
  ChunkBits differing;
  differing.fill(~0U);
  std::array<ChunkBits, 2> found{};
  for (std::uint32_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const auto order = a.value(i) <=> b.value(j);
    if (std::is_eq(order)) {
      a.find(i, found[0]);
      b.find(j, found[1]);
      for (int row = 0; row < chunk_rows; ++row) differing[row] &= ~(found[0][row] & found[1][row]);
    }
    i += std::is_lteq(order) ? 1 : 0;
    j += std::is_gteq(order) ? 1 : 0;
  }
  return differing;
}

}  // namespace berm
