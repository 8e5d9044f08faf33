// What the noise and gully kernels share: blocks of floats, and a lattice laid over one.
// Highway includes this once for each target, hence the guard that toggles.

#if defined(BERM_GENERATE_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_GENERATE_LATTICE_INL
#undef BERM_GENERATE_LATTICE_INL
#else
#define BERM_GENERATE_LATTICE_INL
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include "base/aligned.hpp"
#include "generate/program.hpp"
#include "ground/source.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int most_lanes = 16;

// Only operations that IEEE 754 defines exactly are used, so that every target and every lane gives
// the same bits. A multiply-add is fused only where it multiplies by a power of two, which is
// exact.
using Floats = hn::CappedTag<float, most_lanes>;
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

/// A vector in memory. On ARM, g++ cannot make a std::array of what holds the vectors themselves.
template <class T>
struct alignas(64) Kept : std::array<T, most_lanes> {
  template <class V>
  HWY_INLINE void put(V value) {
    store(value, this->front());
  }
  HWY_INLINE auto get() const { return load(this->front()); }
};

/// A value for each column, or for each row, of a block, in whole vectors.
template <class T>
struct alignas(64) Row : std::array<T, std::size_t{max_block / most_lanes + 1} * most_lanes> {};

using Block = std::array<Row<float>, max_block>;

/// The posts of a block: `width` x `height` of them, `1 << level` apart, from post `first`.
struct Patch {
  Post first;
  int width;
  int height;
  int level;
};

/// Calls `visit(x, y)` for the first post of each vector of a patch.
template <class Visit>
HWY_INLINE void for_each_vector(Patch patch, Visit visit) {
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < patch.width; x += lanes()) visit(x, y);
  }
}

/// The low 24 bits of a word, as a number from 0 to 1.
HWY_INLINE Vector unit_of(WordVector bits) {
  const auto low = hn::BitCast(Ints(), hn::And(bits, splat(lattice_mask)));
  return hn::ConvertTo(Floats(), low) * splat(0x1p-24F);
}

/// Where the columns, or the rows, of a patch fall on an octave's lattice.
struct LatticeAxis {
  HWY_INLINE LatticeAxis(std::uint64_t offset, std::uint64_t step, std::int64_t first, int count,
                         int level) {
    std::uint64_t position = offset + static_cast<std::uint64_t>(first) * step;
    const int filled = (count + lanes() - 1) / lanes() * lanes();
    for (int i = 0; i < filled; ++i, position += step << level) {
      cell[i] = static_cast<std::uint32_t>(position >> lattice_fraction_bits);
      const auto fraction = static_cast<std::uint32_t>(position >> 16U) & lattice_mask;
      across[i] = static_cast<float>(static_cast<std::int32_t>(fraction)) * 0x1p-24F;
    }
    for (int i = 0; i < count; i += lanes()) store(quintic(load(across[i])), eased[i]);
  }

  /// The end of the run of entries, from `first`, that lie in one lattice cell.
  HWY_INLINE int end_of_run(int first, int count) const {
    for (int at = first / lanes() * lanes(); at < count; at += lanes()) {
      const auto others = hn::AndNot(hn::FirstN(Words(), std::max(first - at, 0)),
                                     hn::Ne(load(cell[at]), splat(cell[first])));
      if (const auto lane = hn::FindFirstTrue(Words(), others); lane >= 0)
        return std::min(count, at + static_cast<int>(lane));
    }
    return count;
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
