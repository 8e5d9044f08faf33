// Sets of blocks, as a bit each. The loops are plain, and are compiled once for each kind of
// vector.

#if defined(BERM_BLOCKS_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_BLOCKS_MASKS_INL
#undef BERM_BLOCKS_MASKS_INL
#else
#define BERM_BLOCKS_MASKS_INL
#endif

#include <algorithm>

#include <hwy/highway.h>

#include "blocks/faces.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

/// Some of a chunk's palette, as the indices at which being chosen changes. Like types have like
/// numbers, so there are few of those however long the palette is.
class Choice {
 public:
  template <class IsChosen>
  void set(const Chunk& chunk, IsChosen is_chosen) {
    chunk_ = chunk;
    changes_.clear();
    bool last = is_chosen(block_of(chunk.value(0)).type);
    first_ = last ? ~0U : 0;
    for (std::uint32_t index = 1; index < chunk.size(); ++index) {
      const bool chosen = is_chosen(block_of(chunk.value(index)).type);
      if (chosen != last) changes_.push_back(index);
      last = chosen;
    }
  }

  bool is_empty() const { return first_ == 0 && changes_.empty(); }

  /// The chosen blocks of `count` rows.
  template <int count>
  HWY_INLINE void find(int first_row, std::uint32_t* HWY_RESTRICT out) const {
    for (int i = 0; i < count; ++i) out[i] = first_;
    for (const std::uint32_t change : changes_) {
      std::array<std::uint32_t, count> from_there;
      from_there.fill(~0U);
      for (int plane = std::countr_zero(change); plane < chunk_.planes(); ++plane) {
        if ((change >> plane & 1U) != 0) {
          for (int i = 0; i < count; ++i) from_there[i] &= chunk_.row(plane, first_row + i);
        } else {
          for (int i = 0; i < count; ++i) from_there[i] |= chunk_.row(plane, first_row + i);
        }
      }
      for (int i = 0; i < count; ++i) out[i] ^= from_there[i];
    }
  }

  void find_all(ChunkBits& bits) const {
    for (int row = 0; row < chunk_rows; row += chunk_blocks) find<chunk_blocks>(row, &bits[row]);
  }

 private:
  Chunk chunk_;
  std::uint32_t first_ = 0;
  std::vector<std::uint32_t> changes_;
};

/// The chosen blocks in a chunk and in the layer about it.
class Surround {
 public:
  template <class IsChosen>
  void set(const ChunksAbout& chunks, const BlockMeshSettings& settings, IsChosen is_chosen) {
    for (int number = 0; number < ChunkStep::count; ++number) {
      const ChunkStep step = ChunkStep::numbered(number);
      if (!step.matters_to({.ambient_occlusion = settings.ambient_occlusion})) continue;
      choice_.set(chunks[number], is_chosen);
      add(step);
    }
  }

  /// Row (y, z), either of which may be -1 or 32, as seen from `x` blocks further west.
  HWY_INLINE std::uint32_t row(int x, int y, int z) const {
    const int at = place(y, z);
    if (x == 0) return rows_[1][at];
    return x < 0 ? rows_[1][at] << 1U | rows_[0][at] >> 31U
                 : rows_[1][at] >> 1U | rows_[2][at] << 31U;
  }

 private:
  static constexpr int side = chunk_blocks + 2;
  static constexpr int place(int y, int z) { return (z + 1) * side + y + 1; }

  void add(ChunkStep step) {
    const auto nearest = [](int along) { return along < 0 ? chunk_blocks - 1 : 0; };
    const int y = nearest(step.y);
    for (int z = nearest(step.z), end = step.z == 0 ? chunk_blocks : z + 1; z < end; ++z) {
      std::uint32_t* out =
          &rows_[step.x + 1][place(y + step.y * chunk_blocks, z + step.z * chunk_blocks)];
      if (step.y == 0) {
        choice_.find<chunk_blocks>(row_of(0, z), out);
      } else {
        choice_.find<1>(row_of(y, z), out);
      }
    }
  }

  Choice choice_;
  /// Of the chunks to the west, in the middle and to the east.
  std::array<std::array<std::uint32_t, std::size_t{side} * side>, 3> rows_;
};

/// ChunkBits with an empty layer below it, and two above.
class PaddedBits {
 public:
  PaddedBits() {
    std::fill_n(rows_.begin(), chunk_blocks, 0);
    std::fill_n(rows_.end() - 2 * chunk_blocks, 2 * chunk_blocks, 0);
  }

  std::uint32_t& operator[](int row) { return rows_[row + chunk_blocks]; }
  const std::uint32_t& operator[](int row) const { return rows_[row + chunk_blocks]; }

 private:
  alignas(64) std::array<std::uint32_t, chunk_rows + 3 * chunk_blocks> rows_;
};

/// For each axis, the blocks that are the same as the next along it. At the far border, those along
/// y are not, and the others may be.
using Likeness = std::array<PaddedBits, 3>;

HWY_INLINE void find_likeness(const Chunk chunk, Likeness& HWY_RESTRICT like) {
  for (PaddedBits& bits : like) std::fill_n(&bits[0], chunk_rows, ~0U);
  for (int plane = 0; plane < chunk.planes(); ++plane) {
    constexpr int last_layer = chunk_rows - chunk_blocks;
    for (int i = 0; i < last_layer; ++i) {
      like[0][i] &= ~(chunk.row(plane, i) ^ chunk.row(plane, i) >> 1U);
      like[1][i] &= ~(chunk.row(plane, i) ^ chunk.row(plane, i + 1));
      like[2][i] &= ~(chunk.row(plane, i) ^ chunk.row(plane, i + chunk_blocks));
    }
    for (int i = last_layer; i < chunk_rows; ++i)
      like[0][i] &= ~(chunk.row(plane, i) ^ chunk.row(plane, i) >> 1U);
    for (int i = last_layer; i < chunk_rows - 1; ++i)
      like[1][i] &= ~(chunk.row(plane, i) ^ chunk.row(plane, i + 1));
  }
  for (int z = 0; z < chunk_blocks; ++z) like[1][row_of(chunk_blocks - 1, z)] = 0;
}

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
