// Merges faces into rectangles. Like faces join into runs along one axis, and equal runs stack
// along the other. Both are found for a vector of rows at once, so only a rectangle's last face is
// visited.

#if defined(BERM_BLOCKS_RECTANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BERM_BLOCKS_RECTANGLES_INL
#undef BERM_BLOCKS_RECTANGLES_INL
#else
#define BERM_BLOCKS_RECTANGLES_INL
#endif

#include <algorithm>
#include <bit>

#include <hwy/highway.h>

#include "blocks/masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// From one row to the next along y or z.
constexpr int stride_of(int axis) { return axis == 1 ? 1 : chunk_blocks; }

/// The faces of one direction that are to be merged.
struct Shown {
  PaddedBits faces;
  /// A bit for each z that has any.
  std::uint32_t layers = 0;
};

class Merger {
 public:
  /// Of faces whose normal is along an axis. Calls `use(x, row, size)` with each one's first block.
  template <int normal, class Use>
  HWY_INLINE void merge(const Shown& shown, const Likeness& like, Use use) {
    constexpr int along = normal == 0 ? 2 : 0;
    constexpr int across = normal == 1 ? 2 : 1;
    constexpr int stride = stride_of(across);
    const std::size_t rows = find_ends<along, stride>(shown, like[along], like[across]);
    for (const std::uint32_t place : std::span(places_).first(list_places(rows))) {
      const auto x = static_cast<int>(place % chunk_blocks);
      const auto row = static_cast<int>(place / chunk_blocks);
      const int runs = count_back(stacked_, x, row - stride, stride);
      const int first = row - (runs - 1) * stride;
      if constexpr (along == 0) {
        const int length = 1 + std::countl_one(joined_[row] << (31 - x));
        use(x + 1 - length, first, std::array{length, runs});
      } else {
        const int length = count_back(joined_, x, row, chunk_blocks);
        use(x, first - (length - 1) * chunk_blocks, std::array{runs, length});
      }
    }
  }

 private:
  using Tag = hn::CappedTag<std::uint32_t, chunk_blocks>;
  using Rows = hn::Vec<Tag>;

  static HWY_INLINE Rows at(const PaddedBits& bits, int row) {
    return hn::LoadU(Tag(), &bits[row]);
  }

  /// It may write a vector past the end.
  static HWY_INLINE void put(Rows values, hn::Mask<Tag> chosen, std::uint32_t* end) {
    hn::StoreU(hn::Compress(values, chosen), Tag(), end);
  }

  static HWY_INLINE int count_back(const PaddedBits& links, int x, int row, int stride) {
    int count = 1;
    for (; (links[row] >> x & 1U) != 0; row -= stride) ++count;
    return count;
  }

  /// Fills in all but `places_`, and gives the length of `rows_` and `ends_`.
  template <int along, int stride>
  HWY_INLINE std::size_t find_ends(const Shown& shown, const PaddedBits& like_along,
                                   const PaddedBits& like_across) {
    const PaddedBits& faces = shown.faces;
    const auto goes_on = [&](int row) HWY_ATTR {
      const Rows next =
          along == 0 ? hn::ShiftRight<1>(at(faces, row)) : at(faces, row + chunk_blocks);
      return at(faces, row) & at(like_along, row) & next;
    };
    const auto joined = [&](int row) HWY_ATTR {
      return along == 0 ? hn::ShiftLeft<1>(goes_on(row)) : goes_on(row - chunk_blocks);
    };
    const int first = std::countr_zero(shown.layers) * chunk_blocks;
    const int end = static_cast<int>(std::bit_width(shown.layers)) * chunk_blocks;
    std::fill_n(&stacked_[first - chunk_blocks], chunk_blocks, 0);
    std::size_t count = 0;
    for (int row = first; row < end; row += static_cast<int>(hn::Lanes(Tag()))) {
      const Rows on = goes_on(row);
      const Rows back = joined(row);
      const Rows matched =
          hn::AndNot((on ^ goes_on(row + stride)) | (back ^ joined(row + stride)),
                     at(faces, row) & at(faces, row + stride) & at(like_across, row));
      // A carry from a run's start gets to its end only if every face between is matched.
      const Rows stacked =
          along == 0 ? ((matched & on) + hn::AndNot(back, matched)) & matched
                     : hn::AndNot(hn::AndNot(at(stacked_, row - chunk_blocks), back), matched);
      const Rows ends = hn::AndNot(on | stacked, at(faces, row));
      hn::StoreU(back, Tag(), &joined_[row]);
      hn::StoreU(along == 0 ? hn::AndNot(on, stacked) : stacked, Tag(), &stacked_[row]);
      const auto has_any = ends != hn::Zero(Tag());
      put(hn::Iota(Tag(), row), has_any, &rows_[count]);
      put(ends, has_any, &ends_[count]);
      count += hn::CountTrue(Tag(), has_any);
    }
    return count;
  }

  /// Takes a bit from each of a vector of rows at a time.
  HWY_INLINE std::size_t list_places(std::size_t rows) {
    const Rows one = hn::Set(Tag(), 1);
    std::size_t count = 0;
    for (std::size_t i = 0; i < rows; i += hn::Lanes(Tag())) {
      const Rows starts = hn::ShiftLeft<chunk_shift>(hn::LoadU(Tag(), &rows_[i]));
      Rows bits = hn::IfThenElseZero(hn::FirstN(Tag(), rows - i), hn::LoadU(Tag(), &ends_[i]));
      for (auto live = bits != hn::Zero(Tag()); !hn::AllFalse(Tag(), live);
           live = bits != hn::Zero(Tag())) {
        // A power of two has its place in its exponent as a float.
        const auto lowest = hn::BitCast(hn::RebindToSigned<Tag>(), hn::AndNot(bits - one, bits));
        const Rows exponent =
            hn::ShiftRight<23>(hn::BitCast(Tag(), hn::ConvertTo(hn::RebindToFloat<Tag>(), lowest)));
        put(starts | ((exponent + one) & hn::Set(Tag(), chunk_blocks - 1)), live, &places_[count]);
        count += hn::CountTrue(Tag(), live);
        bits = bits & (bits - one);
      }
    }
    return count;
  }

  /// The faces that are in one run with the face before them.
  PaddedBits joined_;
  /// At the end of each run: whether the next row has the same run.
  PaddedBits stacked_;
  /// The rows in which rectangles end, and where in each.
  std::array<std::uint32_t, chunk_rows + chunk_blocks> rows_;
  std::array<std::uint32_t, chunk_rows + chunk_blocks> ends_;
  /// Of each rectangle's last face: 32 times its row, plus its x.
  std::array<std::uint32_t, std::size_t{chunk_rows + 1} * chunk_blocks> places_;
};

}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
