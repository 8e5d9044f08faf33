// What the noise and gully kernels share: blocks of floats, and a lattice laid over one.
// Highway includes this once for each target, hence the guard that toggles.

#if defined(BERM_GENERATE_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_GENERATE_LATTICE_INL
#undef BERM_GENERATE_LATTICE_INL
#else
#define BERM_GENERATE_LATTICE_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include "base/aligned.hpp"
#include "generate/program.hpp"
#include "ground/source.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Only operations that IEEE 754 defines exactly are used, and never MulAdd, so that every target
// and every lane gives the same bits.
using Floats = hn::CappedTag<float, 8>;
using Words = hn::RebindToUnsigned<Floats>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using WordVector = hn::Vec<Words>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Floats())); }
HWY_INLINE Vector splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE WordVector splat(std::uint32_t value) { return hn::Set(Words(), value); }
HWY_INLINE Vector load(const float& first) { return hn::Load(Floats(), &first); }
HWY_INLINE WordVector load(const std::uint32_t& first) { return hn::Load(Words(), &first); }
HWY_INLINE void store(Vector value, float& first) { hn::Store(value, Floats(), &first); }
HWY_INLINE void store(WordVector value, std::uint32_t& first) { hn::Store(value, Words(), &first); }
HWY_INLINE Vector lerp(Vector from, Vector to, Vector share) { return from + (to - from) * share; }

HWY_INLINE Vector quintic(Vector t) {
  return t * t * t * (t * (t * splat(6.0F) - splat(15.0F)) + splat(10.0F));
}

/// A value for each column, or for each row, of a block.
template <class T>
struct alignas(32) Row : std::array<T, max_block> {};

using Block = std::array<Row<float>, max_block>;

/// The posts of a block: `width` x `height` of them, `1 << level` apart, from post `first`.
struct Patch {
  Post first;
  int width;
  int height;
  int level;
};

/// The low 24 bits of a word, as a number from 0 to 1.
HWY_INLINE Vector unit_of(WordVector bits) {
  const auto low = hn::BitCast(Ints(), hn::And(bits, splat(lattice_mask)));
  return hn::ConvertTo(Floats(), low) * splat(0x1p-24F);
}

/// Where the columns, or the rows, of a patch fall on an octave's lattice.
struct LatticeAxis {
  HWY_INLINE LatticeAxis(std::uint64_t offset, std::uint64_t step, std::int64_t first, int count,
                         int level) {
    // Positions are split into words, since few targets convert 64-bit lanes.
    std::uint64_t position = offset + static_cast<std::uint64_t>(first) * step;
    const std::uint64_t stride = step << level;
    Row<std::uint32_t> highs;
    Row<std::uint32_t> lows;
    for (int lane = 0; lane < lanes(); ++lane, position += stride) {
      highs[lane] = static_cast<std::uint32_t>(position >> 32U);
      lows[lane] = static_cast<std::uint32_t>(position);
    }
    const std::uint64_t advance = stride * static_cast<std::uint64_t>(lanes());
    const WordVector advance_high = splat(static_cast<std::uint32_t>(advance >> 32U));
    const WordVector advance_low = splat(static_cast<std::uint32_t>(advance));
    WordVector high = load(highs[0]);
    WordVector low = load(lows[0]);
    for (int i = 0; i < count; i += lanes()) {
      const Vector way = unit_of(hn::Or(hn::ShiftLeft<16>(high), hn::ShiftRight<16>(low)));
      store(hn::ShiftRight<lattice_fraction_bits - 32>(high), cell[i]);
      store(way, across[i]);
      store(quintic(way), eased[i]);
      low = low + advance_low;
      high = high + advance_high - hn::VecFromMask(Words(), hn::Lt(low, advance_low));
    }
  }

  /// The end of the run of entries, from `first`, that lie in one lattice cell.
  HWY_INLINE int end_of_run(int first, int count) const {
    int end = first + 1;
    while (end < count && cell[end] == cell[first]) ++end;
    return end;
  }

  Row<std::uint32_t> cell;
  Row<float> across;  ///< 0 to 1.
  Row<float> eased;   ///< Perlin's quintic of `across`.
};

/// The hashes of the corners in `columns` of one row of the lattice.
HWY_INLINE WordVector corner_hash(WordVector columns, std::uint32_t row_key) {
  WordVector bits =
      hn::Xor(hn::And(columns, splat(lattice_mask)) * splat(lattice_x_factor), splat(row_key));
  bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * splat(lattice_mix_factor);
  return hn::Xor(bits, hn::ShiftRight<12>(bits)) * splat(lattice_finish_factor);
}

/// Walks the rows of a patch in runs that lie between the same two rows of the lattice. It calls
/// `fill(lattice row key, line)` once for each lattice row, and `use(south, north, first, end)`
/// for each run.
template <class Line, class Fill, class Use>
HWY_INLINE void for_each_run(const LatticeAxis& rows, int height, std::uint32_t seed, Fill fill,
                             Use use) {
  std::array<Line, 2> lines;
  Line* south = lines.data();
  Line* north = south + 1;
  for (int first = 0, end = 0; first < height; first = end) {
    const std::uint32_t cell = rows.cell[first];
    if (first > 0 && cell == rows.cell[first - 1] + 1) {
      std::swap(south, north);
    } else {
      fill(lattice_row_key(cell, seed), *south);
    }
    fill(lattice_row_key(cell + 1, seed), *north);
    end = rows.end_of_run(first, height);
    use(*south, *north, first, end);
  }
}

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
