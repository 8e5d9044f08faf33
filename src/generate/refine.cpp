// Catmull-Rom interpolation, along the rows and then along the columns. No data travels as NaN. An
// outer sample that is missing is replaced by the straight line through the inner two.

#include "generate/refine.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "ground/source.hpp"

namespace berm {
namespace {

/// Where a post lies among the samples of one axis.
struct Tap {
  /// The first of its four samples, from the start of the support.
  std::size_t first;
  /// The way from the second sample to the third, 0 to 1.
  double way;
};

Tap tap_of(const Refinement& refinement, std::int64_t post, std::int64_t support_start) {
  const std::int64_t scaled = post * refinement.samples;
  const std::int64_t sample = floor_div(scaled, refinement.posts);
  return {static_cast<std::size_t>(sample - 1 - support_start),
          static_cast<double>(scaled - sample * refinement.posts) /
              static_cast<double>(refinement.posts)};
}

double interpolate(double before, double from, double to, double after, double way) {
  if (way == 0) return from;
  const double rise = to - from;
  const double leaving = std::isnan(before) ? rise : (to - before) / 2;
  const double arriving = std::isnan(after) ? rise : (after - from) / 2;
  return from + way * (leaving + way * ((3 * rise - 2 * leaving - arriving) +
                                        way * (leaving + arriving - 2 * rise)));
}

double as_number(std::int32_t sample) {
  return sample == no_data ? std::numeric_limits<double>::quiet_NaN() : sample;
}

}  // namespace

Refinement Refinement::between(double sample_spacing, double spacing) {
  // The convergents of the continued fraction.
  const double ratio = sample_spacing / spacing;
  Refinement before{.samples = 0, .posts = 1};
  Refinement best{.samples = 1, .posts = floor_to_int(ratio)};
  for (double rest = ratio - static_cast<double>(best.posts);;) {
    const double error =
        static_cast<double>(best.posts) / static_cast<double>(best.samples) - ratio;
    if (std::abs(error) <= ratio * 1e-13 || rest * max_posts < 1) return best;
    const std::int64_t term = floor_to_int(1 / rest);
    rest = 1 / rest - static_cast<double>(term);
    const Refinement next{best.samples * term + before.samples, best.posts * term + before.posts};
    if (next.posts > max_posts) return best;
    before = best;
    best = next;
  }
}

PostBox Refinement::support(const PostBox& box) const {
  const auto sample = [&](std::int64_t post) { return floor_div(post * samples, posts); };
  return {{sample(box.min.x) - 1, sample(box.min.y) - 1},
          {sample(box.max.x) + 2, sample(box.max.y) + 2}};
}

void refine(const Refinement& refinement, const Window& support,
            std::span<const std::int32_t> samples, const Window& window,
            std::span<std::int32_t> heights) {
  const auto width = static_cast<std::size_t>(window.width);
  std::array<Tap, max_block> columns{};
  for (std::size_t x = 0; x < width; ++x) {
    columns[x] =
        tap_of(refinement, (window.x + static_cast<std::int64_t>(x)) << window.level, support.x);
  }

  // Each row of samples, interpolated at the window's columns when it is first needed.
  std::vector<double> rows(support.height * width);
  std::size_t rows_done = 0;
  for (int y = 0; y < window.height; ++y) {
    const Tap tap = tap_of(refinement, (window.y + y) << window.level, support.y);
    for (rows_done = std::max(rows_done, tap.first); rows_done < tap.first + 4; ++rows_done) {
      for (std::size_t x = 0; x < width; ++x) {
        const std::int32_t* four = &samples[rows_done * support.width + columns[x].first];
        rows[rows_done * width + x] =
            interpolate(as_number(four[0]), as_number(four[1]), as_number(four[2]),
                        as_number(four[3]), columns[x].way);
      }
    }
    for (std::size_t x = 0; x < width; ++x) {
      const double* four = &rows[tap.first * width + x];
      const double height =
          interpolate(four[0], four[width], four[2 * width], four[3 * width], tap.way);
      heights[y * width + x] = std::isnan(height) ? no_data : clamp_height(round_to_int(height));
    }
  }
}

}  // namespace berm
