// A drop runs down the bilinear surface, with a little inertia. It can carry more earth the steeper
// its way is, and the more water has come that way before, so channels capture their neighbours and
// branch. It takes up what it lacks and lays down what it has too much of. Drops step together: all
// look at the ground in vectors, and then each changes it in turn, so the width of a vector does
// not matter.

#include "erosion/kernels.hpp"

#include <algorithm>
#include <array>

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
  /// Of this step: the cell, the place in it, and the earth that is taken from there.
  std::array<std::int32_t, drops_together> cell;
  DropValues across, up, taken;
};

HWY_INLINE auto all(float value) { return hn::Set(floats, value); }

using Floats = decltype(all(0));

/// The ground under some drops.
struct Footing {
  decltype(hn::Zero(indices)) cell;
  Floats across, up, height, rise_x, rise_y;
};

HWY_INLINE Footing footing_at(const Field& heights, Floats x, Floats y) {
  const float* ground = heights.values.data();
  const auto column = hn::ConvertTo(indices, x);
  const auto row = hn::ConvertTo(indices, y);
  const auto cell = row * hn::Set(indices, heights.width) + column;
  const auto across = x - hn::ConvertTo(floats, column);
  const auto up = y - hn::ConvertTo(floats, row);
  const auto south_west = hn::GatherIndex(floats, ground, cell);
  const auto along_south = hn::GatherIndex(floats, ground + 1, cell) - south_west;
  const auto north_west = hn::GatherIndex(floats, ground + heights.width, cell);
  const auto twist =
      hn::GatherIndex(floats, ground + heights.width + 1, cell) - north_west - along_south;
  const auto rise_y = north_west - south_west + twist * across;
  return {
      cell,  across, up, south_west + along_south * across + rise_y * up, along_south + twist * up,
      rise_y};
}

/// False if all have stopped.
HWY_INLINE bool step_drops(const ErosionLevel& level, float appetite, Drops& drops) {
  const auto zero = all(0);
  auto liveliest = zero;
  for (std::size_t i = 0; i < drops_together; i += hn::Lanes(floats)) {
    const auto x = hn::LoadU(floats, &drops.x[i]);
    const auto y = hn::LoadU(floats, &drops.y[i]);
    const Footing here = footing_at(level.heights, x, y);
    const auto weight = hn::GatherIndex(floats, level.weights.values.data(), here.cell);
    const auto inertia =
        hn::Sqrt(here.rise_x * here.rise_x + here.rise_y * here.rise_y) * all(momentum) +
        all(0.01F);
    auto east = hn::LoadU(floats, &drops.east[i]) * inertia - here.rise_x;
    auto north = hn::LoadU(floats, &drops.north[i]) * inertia - here.rise_y;
    // One that reaches the rim stays there, and has no more effect.
    const auto pace = hn::IfThenElseZero(
        weight > zero, all(0.99F) / hn::Sqrt(east * east + north * north + all(1e-12F)));
    east = east * pace;
    north = north * pace;

    // It never digs below its next place, nor builds above it in a pit.
    const auto fall = here.height - footing_at(level.heights, x + east, y + north).height;
    const auto slope = hn::Min(hn::Max(fall, zero), all(1));
    const auto flow = hn::Sqrt(hn::GatherIndex(floats, level.flow.values.data(), here.cell));
    const auto load = hn::LoadU(floats, &drops.load[i]);
    const auto lack = slope * hn::Min(flow, all(strongest_flow)) * all(appetite) - load;
    const auto wanted = lack * hn::IfThenElse(lack > zero, all(wearing), all(settling));
    const auto most = hn::Abs(fall) * all(0.25F);
    const auto taken = hn::Max(hn::Min(wanted, most), zero - most - all(thickest_silt)) * weight;
    liveliest = hn::Max(liveliest, weight);
    hn::StoreU(x + east, floats, &drops.x[i]);
    hn::StoreU(y + north, floats, &drops.y[i]);
    hn::StoreU(east, floats, &drops.east[i]);
    hn::StoreU(north, floats, &drops.north[i]);
    hn::StoreU(load + taken, floats, &drops.load[i]);
    hn::StoreU(here.cell, indices, &drops.cell[i]);
    hn::StoreU(here.across, floats, &drops.across[i]);
    hn::StoreU(here.up, floats, &drops.up[i]);
    hn::StoreU(taken, floats, &drops.taken[i]);
  }
  return !hn::AllFalse(floats, liveliest > zero);
}

HWY_INLINE void take_earth(const Drops& drops, ErosionLevel& level) {
  for (std::size_t i = 0; i < drops_together; ++i) {
    float* south = &level.heights.values[drops.cell[i]];
    float* north = south + level.heights.width;
    const float from_north = drops.taken[i] * drops.up[i];
    const float from_south = drops.taken[i] - from_north;
    south[0] -= from_south - from_south * drops.across[i];
    south[1] -= from_south * drops.across[i];
    north[0] -= from_north - from_north * drops.across[i];
    north[1] -= from_north * drops.across[i];
    level.visits.values[drops.cell[i]] += 1;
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
  }
  for (int left = drop_steps - 1; left > 0; --left) {
    if (!step_drops(level, appetite * std::min(1.0F, static_cast<float>(left - 1) / drying_steps),
                    drops))
      return;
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
