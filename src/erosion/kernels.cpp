// A drop runs down the bilinear surface, with a little inertia. It can carry more earth the steeper
// its way is, and the more water has come that way before, so channels capture their neighbours and
// branch. It takes up what it lacks and lays down what it has too much of. Drops step together: all
// look at the ground in vectors, and then each changes it in turn, so the width of a vector does
// not matter.

#include "erosion/kernels.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/hash.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "erosion/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::Rebind<std::int32_t, decltype(floats)> indices;

/// The shares of what it lacks, and of what it has too much of, that a drop takes or leaves in a
/// step.
constexpr float wearing = 0.05F;
constexpr float settling = 0.3F;
/// How much its way so far counts, beside the slope.
constexpr float momentum = 1.2F;
/// The most that a channel multiplies a drop's appetite by.
constexpr float strongest_flow = 4;
/// The most that a drop leaves on level ground in a step, in cells.
constexpr float thickest_silt = 0.04F;
/// Over its last steps it dries up.
constexpr float drying_steps = 14;
/// Even a gentle slope creeps, which takes the drops' own roughness out.
constexpr float creep = 0.012F;
/// Over a quarter, sliding would swing to and fro.
constexpr float most_mobility = 0.2F;

using DropValues = std::array<float, drops_together>;

struct Drops {
  DropValues x, y, east, north, load;
  /// Of this step: the cell and the next one, and the ground before the drop moves.
  std::array<std::int32_t, drops_together> cell, next_cell;
  DropValues across, up, height, weight, flow;
  /// The earth that is taken from there.
  DropValues taken;
  /// Scratch: for each drop, a value for each of the four posts of a cell.
  std::array<float, 4 * drops_together> posts;
};

HWY_INLINE auto all(float value) { return hn::Set(floats, value); }

using Floats = decltype(all(0));

/// Posts lie in pairs, so this takes half the loads that the processor's own gathering would.
HWY_INLINE void fetch_posts(const Field& heights,
                            std::span<const std::int32_t, drops_together> cells, Drops& drops) {
  const float* const south = heights.values.data();
  const float* const north = south + heights.width;
  for (std::size_t i = 0; i < drops_together; ++i) {
    hwy::CopyBytes<2 * sizeof(float)>(south + cells[i], &drops.posts[4 * i]);
    hwy::CopyBytes<2 * sizeof(float)>(north + cells[i], &drops.posts[4 * i + 2]);
  }
}

HWY_INLINE auto cell_at(const Field& heights, Floats x, Floats y) {
  return hn::ConvertTo(indices, y) * hn::Set(indices, heights.width) + hn::ConvertTo(indices, x);
}

/// The ground under some drops.
struct Footing {
  Floats across, up, height, rise_x, rise_y;
};

/// Of the drops from `first` on, whose posts have been fetched.
HWY_INLINE Footing footing_of(const Drops& drops, std::size_t first) {
  const auto x = hn::LoadU(floats, &drops.x[first]);
  const auto y = hn::LoadU(floats, &drops.y[first]);
  const auto across = x - hn::Floor(x);
  const auto up = y - hn::Floor(y);
  Floats south_west;
  Floats south_east;
  Floats north_west;
  Floats north_east;
  hn::LoadInterleaved4(floats, &drops.posts[4 * first], south_west, south_east, north_west,
                       north_east);
  const auto along_south = south_east - south_west;
  const auto twist = north_east - north_west - along_south;
  const auto rise_y = north_west - south_west + twist * across;
  return {across, up, south_west + along_south * across + rise_y * up, along_south + twist * up,
          rise_y};
}

/// False if all have stopped.
HWY_INLINE bool move_drops(const ErosionLevel& level, Drops& drops) {
  fetch_posts(level.heights, drops.cell, drops);
  for (std::size_t i = 0; i < drops_together; ++i) {
    drops.weight[i] = level.weights.values[drops.cell[i]];
    drops.flow[i] = level.flow.values[drops.cell[i]];
  }
  auto liveliest = all(0);
  for (std::size_t i = 0; i < drops_together; i += hn::Lanes(floats)) {
    const Footing here = footing_of(drops, i);
    const auto weight = hn::LoadU(floats, &drops.weight[i]);
    const auto inertia =
        hn::Sqrt(here.rise_x * here.rise_x + here.rise_y * here.rise_y) * all(momentum) +
        all(0.01F);
    const auto east = hn::LoadU(floats, &drops.east[i]) * inertia - here.rise_x;
    const auto north = hn::LoadU(floats, &drops.north[i]) * inertia - here.rise_y;
    // One that reaches the rim stays there, and has no more effect.
    const auto pace = hn::IfThenElseZero(
        weight > all(0), all(0.99F) / hn::Sqrt(east * east + north * north + all(1e-12F)));
    const auto x = hn::LoadU(floats, &drops.x[i]) + east * pace;
    const auto y = hn::LoadU(floats, &drops.y[i]) + north * pace;
    liveliest = hn::Max(liveliest, weight);
    hn::StoreU(x, floats, &drops.x[i]);
    hn::StoreU(y, floats, &drops.y[i]);
    hn::StoreU(cell_at(level.heights, x, y), indices, &drops.next_cell[i]);
    hn::StoreU(east * pace, floats, &drops.east[i]);
    hn::StoreU(north * pace, floats, &drops.north[i]);
    hn::StoreU(here.across, floats, &drops.across[i]);
    hn::StoreU(here.up, floats, &drops.up[i]);
    hn::StoreU(here.height, floats, &drops.height[i]);
  }
  return !hn::AllFalse(floats, liveliest > all(0));
}

/// Finds what each takes from the place that it has just left. It never digs below its next place,
/// nor builds above it in a pit.
HWY_INLINE void load_drops(const ErosionLevel& level, float appetite, Drops& drops) {
  fetch_posts(level.heights, drops.next_cell, drops);
  const auto zero = all(0);
  for (std::size_t i = 0; i < drops_together; i += hn::Lanes(floats)) {
    const auto fall = hn::LoadU(floats, &drops.height[i]) - footing_of(drops, i).height;
    const auto slope = hn::Min(hn::Max(fall, zero), all(1));
    const auto flow = hn::Sqrt(hn::LoadU(floats, &drops.flow[i]));
    const auto load = hn::LoadU(floats, &drops.load[i]);
    const auto lack = slope * hn::Min(flow, all(strongest_flow)) * all(appetite) - load;
    const auto wanted = lack * hn::IfThenElse(lack > zero, all(wearing), all(settling));
    const auto most = hn::Abs(fall) * all(0.25F);
    const auto taken = hn::Max(hn::Min(wanted, most), zero - most - all(thickest_silt)) *
                       hn::LoadU(floats, &drops.weight[i]);
    hn::StoreU(load + taken, floats, &drops.load[i]);
    hn::StoreU(taken, floats, &drops.taken[i]);
  }
}

HWY_INLINE void take_earth(Drops& drops, ErosionLevel& level) {
  for (std::size_t i = 0; i < drops_together; i += hn::Lanes(floats)) {
    const auto across = hn::LoadU(floats, &drops.across[i]);
    const auto taken = hn::LoadU(floats, &drops.taken[i]);
    const auto north = taken * hn::LoadU(floats, &drops.up[i]);
    const auto south = taken - north;
    hn::StoreInterleaved4(south - south * across, south * across, north - north * across,
                          north * across, floats, &drops.posts[4 * i]);
  }
  const hn::CappedTag<float, 2> pair;
  float* const heights = level.heights.values.data();
  float* const visits = level.visits.values.data();
  const int width = level.heights.width;
  for (std::size_t i = 0; i < drops_together; ++i) {
    const int cell = drops.cell[i];
    for (std::size_t post = 0; post < 4; post += hn::Lanes(pair)) {
      float* const first = heights + cell + (post < 2 ? 0 : width) + post % 2;
      hn::StoreU(hn::LoadU(pair, first) - hn::LoadU(pair, &drops.posts[4 * i + post]), pair, first);
    }
    visits[cell] += 1;
  }
}

void rain_kernel(const CellBlock& block, float appetite, std::uint64_t seed, ErosionLevel& level) {
  Drops drops{};
  for (std::size_t i = 0; i < drops_together; ++i) {
    const std::uint64_t bits = scramble(seed + i);
    const auto within = [&](int first, int end, unsigned shift) {
      return static_cast<float>(first + static_cast<double>(bits >> shift & 0xFFFFU) * 0x1p-16 *
                                            (end - first));
    };
    drops.x[i] = within(block.west, block.east, 0);
    drops.y[i] = within(block.south, block.north, 16);
    drops.next_cell[i] =
        static_cast<int>(drops.y[i]) * level.heights.width + static_cast<int>(drops.x[i]);
  }
  for (int left = drop_steps - 1; left > 0; --left) {
    drops.cell = drops.next_cell;
    if (!move_drops(level, drops)) return;
    load_drops(level, appetite * std::min(1.0F, static_cast<float>(left - 1) / drying_steps),
               drops);
    take_earth(drops, level);
  }
  // What is left settles where it is; on the rim, it washes out.
  for (std::size_t i = 0; i < drops_together; ++i)
    drops.taken[i] = -drops.load[i] * std::min(4 * level.weights.values[drops.cell[i]], 1.0F);
  take_earth(drops, level);
}

/// Calls `work(x, tag)` for the inner posts of a row, in vectors and then one by one.
template <class Work>
HWY_INLINE void for_inner_posts(int width, Work work) {
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  int x = 1;
  for (; x + lanes < width; x += lanes) work(x, floats);
  for (; x + 1 < width; ++x) work(x, hn::CappedTag<float, 1>());
}

void mobility_kernel(const ErosionLevel& level, int y, float talus, float pace, float* mobility) {
  const int width = level.heights.width;
  for_inner_posts(width, [&](int x, auto tag) HWY_ATTR {
    const auto at = [&](const Field& field, int offset)
                        HWY_ATTR { return hn::LoadU(tag, field.row(y) + x + offset); };
    const auto rise_x = at(level.heights, 1) - at(level.heights, -1);
    const auto rise_y = at(level.heights, width) - at(level.heights, -width);
    const auto steepness = hn::Sqrt(rise_x * rise_x + rise_y * rise_y) * hn::Set(tag, 0.5F / talus);
    const auto share =
        hn::Min(hn::Max(steepness - hn::Set(tag, 1), hn::Set(tag, creep)), hn::Set(tag, 1));
    hn::StoreU(share * at(level.weights, 0) * hn::Set(tag, most_mobility * pace), tag,
               mobility + x);
  });
}

void slide_kernel(const Field& from, const Field& mobility, int y, Field& to) {
  for_inner_posts(from.width, [&](int x, auto tag) HWY_ATTR {
    const auto at = [&](const Field& field, int offset)
                        HWY_ATTR { return hn::LoadU(tag, field.row(y) + x + offset); };
    auto gain = hn::Zero(tag);
    for (const int offset : {-1, 1, -from.width, from.width}) {
      const auto is_free = hn::Min(at(mobility, 0), at(mobility, offset)) > hn::Zero(tag);
      gain = gain + hn::IfThenElseZero(is_free, (at(mobility, 0) + at(mobility, offset)) *
                                                    (at(from, offset) - at(from, 0)));
    }
    hn::StoreU(at(from, 0) + gain * hn::Set(tag, 0.5F), tag, to.row(y) + x);
  });
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(rain_kernel);
HWY_EXPORT(mobility_kernel);
HWY_EXPORT(slide_kernel);

void rain_on(const CellBlock& block, float appetite, std::uint64_t seed, ErosionLevel& level) {
  HWY_DYNAMIC_DISPATCH(rain_kernel)(block, appetite, seed, level);
}

void find_mobility(const ErosionLevel& level, int y, float talus, float pace, float* mobility) {
  HWY_DYNAMIC_DISPATCH(mobility_kernel)(level, y, talus, pace, mobility);
}

void slide(const Field& from, const Field& mobility, int y, Field& to) {
  HWY_DYNAMIC_DISPATCH(slide_kernel)(from, mobility, y, to);
}

}  // namespace berm
#endif
