#include "ground/tile.hpp"

#include "base/try.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ground/tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The ranges of one row of small blocks: down the columns first, then across them.
HWY_INLINE void measure_row(const std::int32_t* posts, HeightRange* blocks) {
  const hn::CappedTag<std::int32_t, 16> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  std::array<std::int32_t, tile_posts> lows;
  std::array<std::int32_t, tile_posts> highs;
  for (int next = 0; next < tile_posts; next += lanes) {
    const int x = std::min(next, tile_posts - lanes);
    auto low = hn::LoadU(tag, posts + x);
    auto high = low;
    for (int y = 1; y <= Tile::fan; ++y) {
      const auto row = hn::LoadU(tag, posts + y * tile_posts + x);
      low = hn::Min(low, row);
      high = hn::Max(high, row);
    }
    hn::StoreU(low, tag, &lows[x]);
    hn::StoreU(high, tag, &highs[x]);
  }
  for (int block = 0; block < Tile::small_blocks; ++block) {
    HeightRange range{lows[block * Tile::fan], highs[block * Tile::fan]};
    for (int x = 1; x <= Tile::fan; ++x) {
      range.include({lows[block * Tile::fan + x], highs[block * Tile::fan + x]});
    }
    blocks[block] = range;
  }
}

void measure_ranges(Tile& tile) {
  for (int y = 0; y < Tile::small_blocks; ++y) {
    measure_row(tile.post(0, y * Tile::fan), &tile.small[y * Tile::small_blocks]);
  }
  for (int index = 0; index < Tile::large_blocks * Tile::large_blocks; ++index) {
    const HeightRange* first =
        &tile.small[(index / Tile::large_blocks * Tile::small_blocks + index % Tile::large_blocks) *
                    Tile::fan];
    HeightRange range;
    for (int y = 0; y < Tile::fan; ++y) {
      for (int x = 0; x < Tile::fan; ++x) range.include(first[y * Tile::small_blocks + x]);
    }
    tile.large[index] = range;
    tile.range.include(range);
  }
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(measure_ranges);

Result<std::shared_ptr<const Tile>> Tile::build(const SurfaceSource& source, TileKey key) {
  auto tile = std::make_shared<Tile>();
  BERM_TRY(source.read_tile(key, 0, tile->posts, tile->cells, tile->paint));
  tile->measure();
  return tile;
}

void Tile::measure() {
  range = {};
  HWY_DYNAMIC_DISPATCH(measure_ranges)(*this);
  is_solid = is_whole() && std::ranges::none_of(cells, &CellState::hole);
}

}  // namespace berm
#endif
