#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <span>

#include <berm/blocks.hpp>

#include "base/bytes.hpp"

/// A chunk is stored as a palette and, for each bit of the index into it, a plane of that bit. So
/// "which blocks of this row are stone" is a few operations on words, and needs no unpacking.

namespace berm {

inline constexpr int chunk_shift = 5;
static_assert(1 << chunk_shift == chunk_blocks);

/// A row runs along x, and has a bit for each block.
inline constexpr int chunk_rows = chunk_blocks * chunk_blocks;
constexpr int row_of(int y, int z) { return z * chunk_blocks + y; }
using ChunkBits = std::array<std::uint32_t, chunk_rows>;

/// A Block as one number: its type, and its state above that.
using BlockValue = std::uint32_t;
inline BlockValue value_of(Block block) {
  return block.type == 0 ? 0 : block.type | BlockValue{block.state} << 16U;
}
inline Block block_of(BlockValue value) {
  return {static_cast<std::uint16_t>(value), static_cast<std::uint8_t>(value >> 16U)};
}

/// Row by row.
using ChunkValues = std::array<BlockValue, std::size_t{chunk_rows} * chunk_blocks>;

inline ChunkKey chunk_of(BlockIndex at) {
  return {at.i >> chunk_shift, at.j >> chunk_shift, at.k >> chunk_shift};
}
inline std::array<int, 3> place_in_chunk(BlockIndex at) {
  return {at.i & (chunk_blocks - 1), at.j & (chunk_blocks - 1), at.k & (chunk_blocks - 1)};
}

/// A view of a chunk's bytes. By default it is all air.
class Chunk {
 public:
  Chunk() = default;
  /// Safe on any bytes; none are all air.
  static std::optional<Chunk> of(std::span<const std::byte> bytes);

  bool is_air() const { return palette_ == nullptr; }
  /// Its palette, in ascending order. An index past the end is air.
  std::uint32_t size() const { return size_; }
  BlockValue value(std::uint32_t index) const {
    return index < size_ && !is_air() ? word(palette_, index) : 0;
  }

  int planes() const { return planes_; }
  std::uint32_t row(int plane, int row) const {
    return word(bits_, static_cast<std::size_t>(plane) * chunk_rows + row);
  }

  std::uint32_t index_at(int x, int row_number) const {
    const auto bit = [&](int plane) { return (row(plane, row_number) >> x & 1U) << plane; };
    if (planes_ < 2) return planes_ == 0 ? 0 : bit(0);
    // Ground has air and two or three types, so the loop seldom runs.
    std::uint32_t index = bit(0) | bit(1);
    for (int plane = 2; plane < planes_; ++plane) index |= bit(plane);
    return index;
  }
  /// The blocks of a row that have an index.
  std::uint32_t having(std::uint32_t index, int row_number) const {
    std::uint32_t like = ~0U;
    for (int plane = 0; plane < planes_; ++plane)
      like &= row(plane, row_number) ^ ((index >> plane & 1U) - 1);
    return like;
  }
  /// The same for every row.
  void find(std::uint32_t index, ChunkBits& bits) const;

  void unpack(ChunkValues& values) const;

 private:
  static std::uint32_t word(const std::byte* words, std::size_t index) {
    std::uint32_t word = 0;
    std::memcpy(&word, words + index * sizeof word, sizeof word);
    return word;
  }

  const std::byte* palette_ = nullptr;
  const std::byte* bits_ = nullptr;
  std::uint32_t size_ = 1;
  int planes_ = 0;
};

/// Equal chunks have equal bytes, and one of air has none.
Bytes pack_chunk(const ChunkValues& values);
Bytes uniform_chunk(BlockValue value);

/// How many blocks are not air; nothing unless the bytes are just what pack_chunk would give.
std::optional<std::int32_t> count_blocks(std::span<const std::byte> bytes);
/// The exclusive or of two chunks' values. Safe on any bytes.
std::optional<Bytes> toggle_blocks(std::span<const std::byte> a, std::span<const std::byte> b);

/// The blocks in which two chunks differ.
ChunkBits differing_blocks(const Chunk& a, const Chunk& b);

}  // namespace berm
