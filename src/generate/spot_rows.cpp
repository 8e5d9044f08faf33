// The rows are measured in plain loops, which Highway has the compiler turn into each processor's
// SIMD.

#include "generate/spot_rows.hpp"

#include <cmath>

#include "ground/quad.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/spot_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Over two cells; beside a void, twice that over one.
double rise_about(std::int32_t behind, std::int32_t own, std::int32_t ahead) {
  const double rise = (ahead == no_data ? own : ahead) - (behind == no_data ? own : behind);
  return std::min(ahead, behind) == no_data ? 2 * rise : rise;
}

void posts_kernel(const std::int32_t* posts, int stride, double per_mm, SpotRow& row) {
  const int count = row.count;
  const std::int32_t* const south = posts - stride;
  const std::int32_t* const north = posts + stride;
  std::int32_t least = 0;
  for (int x = 0; x < count; ++x) {
    const double rise_x = static_cast<double>(posts[x + 1]) - posts[x - 1];
    const double rise_y = static_cast<double>(north[x]) - south[x];
    row.values[0][x] = to_metres(posts[x]);
    row.values[1][x] = std::sqrt(rise_x * rise_x + rise_y * rise_y) * per_mm;
    least = std::min(least, Quad{posts[x - 1], posts[x + 1], south[x], north[x]}.lowest());
  }
  if (std::min(least, posts[0]) != no_data) return;
  for (int x = 0; x < count; ++x) {
    if (posts[x] == no_data) {
      row.values[0][x] = NAN;
      continue;
    }
    const Vec2 rise{rise_about(posts[x - 1], posts[x], posts[x + 1]),
                    rise_about(south[x], posts[x], north[x])};
    row.values[1][x] = length(rise) * per_mm;
  }
}

void cells_kernel(const std::int32_t* posts, int stride, double per_mm, SpotRow& row) {
  const int count = row.count;
  std::int32_t least = 0;
  for (int x = 0; x < count; ++x) {
    const Quad quad = Quad::at(posts + x, stride);
    const double rising = static_cast<double>(quad.north_east) - quad.south_west;
    const double falling = static_cast<double>(quad.south_east) - quad.north_west;
    const double east = rising + falling;
    const double north = rising - falling;
    row.values[0][x] = to_metres(quad.south_west + rising / 2);
    row.values[1][x] = std::sqrt(east * east + north * north) * per_mm;
    least = std::min(least, quad.lowest());
  }
  for (int x = 0; least == no_data && x < count; ++x) {
    if (!Quad::at(posts + x, stride).whole()) row.values[0][x] = NAN;
  }
}

constexpr hn::CappedTag<double, 8> doubles;

/// Multiplies strengths by a test's. False if all are then 0.
HWY_INLINE bool apply_test(const Habitat::Test& test, const SpotRow& row, RowValues& strengths) {
  const auto begins = hn::Set(doubles, test.corners[0]);
  const auto from = hn::Set(doubles, test.corners[1]);
  const auto to = hn::Set(doubles, test.corners[2]);
  const auto ends = hn::Set(doubles, test.corners[3]);
  const double* const values = row.values[test.value].data();
  auto strongest = hn::Zero(doubles);
  for (int x = 0, count = row.count; x < count; x += static_cast<int>(hn::Lanes(doubles))) {
    const auto value = hn::LoadU(doubles, values + x);
    const auto before = hn::LoadU(doubles, &strengths[x]);
    const auto share = hn::IfThenElse(value < from, value - begins, ends - value) /
                       hn::IfThenElse(value < from, from - begins, ends - to);
    const auto strength =
        hn::IfThenElse(hn::And(value >= from, value <= to), before,
                       hn::IfThenElseZero(hn::And(value > begins, value < ends), before * share));
    hn::StoreU(strength, doubles, &strengths[x]);
    strongest = hn::Max(strongest, strength);
  }
  return !hn::AllFalse(doubles, strongest > hn::Zero(doubles));
}

bool strengths_kernel(const Habitat& habitat, const SpotRow& row, RowValues& strengths) {
  for (int x = 0, count = row.count; x < count; x += static_cast<int>(hn::Lanes(doubles))) {
    const auto has_ground = hn::AndNot(hn::IsNaN(hn::LoadU(doubles, &row.values[0][x])),
                                       hn::FirstN(doubles, count - x));
    hn::StoreU(hn::IfThenElseZero(has_ground, hn::Set(doubles, 1)), doubles, &strengths[x]);
  }
  for (const Habitat::Test& test : habitat.tests()) {  // NOLINT(*-use-anyofallof)
    if (!apply_test(test, row, strengths)) return false;
  }
  return true;
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(posts_kernel);
HWY_EXPORT(cells_kernel);
HWY_EXPORT(strengths_kernel);

void SpotRow::set_contexts(std::span<const Context> contexts) {
  for (int x = 0; x < count; ++x) {
    values[2][x] = contexts[x].biome;
    values[3][x] = contexts[x].cluster;
    values[4][x] = contexts[x].room;
    values[5][x] = contexts[x].path;
  }
}

void measure_posts(const std::int32_t* posts, int stride, double per_mm, SpotRow& row) {
  HWY_DYNAMIC_DISPATCH(posts_kernel)(posts, stride, per_mm, row);
}

void measure_cells(const std::int32_t* posts, int stride, double per_mm, SpotRow& row) {
  HWY_DYNAMIC_DISPATCH(cells_kernel)(posts, stride, per_mm, row);
}

bool find_strengths(const Habitat& habitat, const SpotRow& row, RowValues& strengths) {
  return HWY_DYNAMIC_DISPATCH(strengths_kernel)(habitat, row, strengths);
}

}  // namespace berm
#endif
