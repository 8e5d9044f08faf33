#pragma once

#include <array>
#include <span>
#include <vector>

#include "earthworks/alignment.hpp"

namespace berm {

/// A line whose heights are wanted. Stations are counted straight on.
struct FreeLine {
  /// Its plan, its widths and its spans.
  const Alignment* line = nullptr;
  double max_grade = 0;
  /// As in NetworkLine.
  std::span<const std::array<double, 3>> layers{};
  /// As in Profile.
  std::span<const std::array<double, 2>> pins{};
  /// Whether it is to stay near the heights that it has, in place of the ground.
  bool has_heights = false;
  /// Whether its bridges were asked for, and so are to be kept above the ground.
  bool has_own_bridges = true;
};

/// Gives each line its levels, so that all meet or clear each other, the `fixed` lines and the
/// site's. It gives none if all have heights that do so already.
Result<std::vector<std::vector<Level>>> fit_together(std::span<const FreeLine> lines,
                                                     std::span<const Alignment* const> fixed,
                                                     const BuildingSite& site,
                                                     const Progress& progress = {});

}  // namespace berm
