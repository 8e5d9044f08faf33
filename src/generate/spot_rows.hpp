#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "ground/habitat.hpp"
#include "ground/source.hpp"

/// Habitats, for a row of a window at a time.

namespace berm {

/// A value for each spot of a row, and room for a whole vector after the last.
using RowValues = std::array<double, max_block + 8>;

struct SpotRow {
  int count = 0;
  /// As in Habitat::Spot, by Habitat::Test::value. A spot that has no ground has a height of NaN.
  std::array<RowValues, 6> values{};

  /// `contexts` may be longer than the row.
  void set_contexts(std::span<const Context> contexts);
};

/// Each sets a row's heights and gradients. `posts` is its first post, or its first cell's
/// south-west one, among rows of `stride`; `per_mm` is the gradient of 1 mm over two cells. The
/// first needs one more post all round.
void measure_posts(const std::int32_t* posts, int stride, double per_mm, SpotRow& row);
void measure_cells(const std::int32_t* posts, int stride, double per_mm, SpotRow& row);

/// Just what Habitat::strength_at gives, or 0 with no ground. It gives false only if all are 0.
bool find_strengths(const Habitat& habitat, const SpotRow& row, RowValues& strengths);

}  // namespace berm
