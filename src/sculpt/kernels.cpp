// The brushes' inner loops, in vectors of doubles. A weight eases from the hard radius to the rim
// by a smoothstep of the distance to a segment. Smoothing is a triangular filter along x and then
// y, written as a sum of second differences, so that a pair with a void in it can be left out.

#include "sculpt/kernels.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "ground/height_range.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sculpt/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> reals;
constexpr hn::Rebind<std::int32_t, decltype(reals)> wholes;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(reals)); }

HWY_INLINE auto splat(double value) { return hn::Set(reals, value); }

bool weights_kernel(const SiteLines& lines, const TilePart& part, Vec2 run, double hard_radius,
                    double radius, Values& weights) {
  const double square = run.x * run.x + run.y * run.y;
  const auto per_square = splat(square > 0 ? 1 / square : 0);
  const auto per_fade = splat(radius > hard_radius ? 1 / (radius - hard_radius) : 0);
  const auto zero = splat(0);
  const auto one = splat(1);
  auto greatest = zero;
  for (int row = part.first_row; row < part.end_row; ++row) {
    const auto y = splat(lines.y[row]);
    for (int column = part.first_column / lanes() * lanes(); column < part.end_column;
         column += lanes()) {
      const auto x = hn::LoadU(reals, &lines.x[column]);
      const auto along =
          hn::Min(one, hn::Max(zero, (x * splat(run.x) + y * splat(run.y)) * per_square));
      const auto east = x - along * splat(run.x);
      const auto north = y - along * splat(run.y);
      const auto distance = hn::Sqrt(east * east + north * north);
      const auto depth = hn::Max(zero, (splat(radius) - distance) * per_fade);
      const auto eased = depth * depth * (splat(3) - (depth + depth));
      const auto weight = hn::IfThenElse(distance > splat(hard_radius), eased, one);
      double* out = &weights[row * tile_cells + column];
      hn::StoreU(hn::Max(weight, hn::LoadU(reals, out)), reals, out);
      greatest = hn::Max(greatest, weight);
    }
  }
  return !hn::AllFalse(reals, greatest > zero);
}

void weighted_kernel(const Values& weights, double strength, const Values& rises, Plane& heights) {
  // Adding this leaves no bits for a fraction, so the processor rounds.
  const auto rounder = splat(0x1.8p52);
  const auto limit = splat(max_height_mm + 1);
  for (int i = 0; i < std::ssize(heights); i += lanes()) {
    const auto weight = hn::LoadU(reals, &weights[i]);
    if (hn::AllTrue(reals, weight == splat(0))) continue;
    const auto height = hn::PromoteTo(reals, hn::LoadU(wholes, &heights[i]));
    const auto rise = weight * splat(strength) * hn::LoadU(reals, &rises[i]);
    const auto moved =
        hn::Min(limit, hn::Max(hn::Neg(limit), height + ((rise + rounder) - rounder)));
    hn::StoreU(hn::DemoteTo(wholes, hn::IfThenElse(height == splat(no_data), height, moved)),
               wholes, &heights[i]);
  }
}

/// One pass of the filter over a tile's width. NaN is no data, and stays so.
HWY_INLINE void filter_row(const double* posts, int stride, int reach, double* out) {
  const auto per_total = splat(1.0 / ((reach + 1) * (reach + 1)));
  for (int x = 0; x < tile_cells; x += lanes()) {
    const auto here = hn::LoadU(reals, posts + x);
    auto sum = splat(0);
    for (int step = 1; step <= reach; ++step) {
      const auto bend = (hn::LoadU(reals, posts + x - step * stride) +
                         hn::LoadU(reals, posts + x + step * stride)) -
                        (here + here);
      sum = sum + hn::IfThenZeroElse(hn::IsNaN(bend), bend) * splat(reach + 1 - step);
    }
    hn::StoreU(here + sum * per_total, reals, out + x);
  }
}

void mean_kernel(std::span<const std::int32_t> heights, int reach, Values& rises) {
  const int side = tile_cells + 2 * reach;
  std::vector<double> posts(heights.size());
  std::ranges::transform(heights, posts.begin(), [](std::int32_t height) HWY_ATTR {
    return height == no_data ? std::numeric_limits<double>::quiet_NaN() : height;
  });
  std::vector<double> across(static_cast<std::size_t>(side) * tile_cells);
  for (int y = 0; y < side; ++y)
    filter_row(&posts[y * side + reach], 1, reach, &across[y * tile_cells]);
  for (int y = 0; y < tile_cells; ++y) {
    double* row = &rises[y * tile_cells];
    filter_row(&across[(y + reach) * tile_cells], tile_cells, reach, row);
    for (int x = 0; x < tile_cells; x += lanes()) {
      const auto rise =
          hn::LoadU(reals, row + x) - hn::LoadU(reals, &posts[(y + reach) * side + reach + x]);
      hn::StoreU(hn::IfThenZeroElse(hn::IsNaN(rise), rise), reals, row + x);
    }
  }
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(weights_kernel);
HWY_EXPORT(weighted_kernel);
HWY_EXPORT(mean_kernel);

bool add_weights(const SiteLines& lines, const TilePart& part, Vec2 run, double hard_radius,
                 double radius, Values& weights) {
  return HWY_DYNAMIC_DISPATCH(weights_kernel)(lines, part, run, hard_radius, radius, weights);
}

void add_weighted(const Values& weights, double strength, const Values& rises_mm, Plane& heights) {
  HWY_DYNAMIC_DISPATCH(weighted_kernel)(weights, strength, rises_mm, heights);
}

void rises_to_mean(std::span<const std::int32_t> heights, int reach, Values& rises_mm) {
  HWY_DYNAMIC_DISPATCH(mean_kernel)(heights, reach, rises_mm);
}

}  // namespace berm
#endif
