#pragma once

#include <span>
#include <vector>

#include "earthworks/alignment.hpp"

namespace berm {

/// Where the running surfaces of two lines, or two stretches of one, share some ground in plan.
struct Overlap {
  /// A point that both have. Each pair is of the first line and then of the second.
  struct Sample {
    Vec2 point;
    std::array<double, 2> station;
    std::array<double, 2> lateral;
    /// Of the second line's formation.
    double height;
    /// False for tracks that only run side by side.
    bool is_shared;
  };

  std::array<const Alignment*, 2> lines;
  /// In the order of their stations on the first, with no gap of more than a few metres.
  std::vector<Sample> samples;
};

/// Those of each of `free` with any of `free`, with any of `fixed`, and with the site's lines of
/// other names. The first of each is one of `free`. The cost is linear in their length.
Result<std::vector<Overlap>> find_overlaps(std::span<const Alignment* const> free,
                                           std::span<const Alignment* const> fixed,
                                           const BuildingSite& site);

}  // namespace berm
