#pragma once

#include <cstdint>
#include <span>

#include <berm/grid.hpp>

#include "base/coordinates.hpp"

/// Posts between samples that are further apart than they are.

namespace berm {

/// So many posts span so many samples. As a fraction in whole numbers, it puts every post that
/// should fall on a sample exactly on it.
struct Refinement {
  std::int64_t samples = 1;
  std::int64_t posts = 1;

  static constexpr std::int64_t max_posts = std::int64_t{1} << 26U;

  /// The simplest fraction that comes within rounding of `spacing / sample_spacing`.
  static Refinement between(double sample_spacing, double spacing);

  bool is_identity() const { return samples == posts; }

  /// The samples that the posts of a box depend on, as the posts of their own grid.
  PostBox support(const PostBox& box) const;

  /// The last post that lies no further than a sample.
  std::int64_t last_post(std::int64_t sample) const { return sample * posts / samples; }
};

/// Interpolates a window from `samples`, which cover `support`, its support. The surface passes
/// through every sample, is smooth in its slope, and reproduces a plane up to the rim of the data.
/// A post has data if the samples at the corners of its square do.
void refine(const Refinement& refinement, const Window& support,
            std::span<const std::int32_t> samples, const Window& window,
            std::span<std::int32_t> heights);

/// How far the result can lie outside the range of the samples, as a share of that range.
inline constexpr double refinement_overshoot = 0.29;

}  // namespace berm
