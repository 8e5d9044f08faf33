#pragma once

#include <span>
#include <vector>

#include "earthworks/alignment.hpp"

/// Compares a line with the ground under it. Stations are metres, counted straight on.

namespace berm {

struct Sounding {
  /// Of the ground; NaN where there is none.
  double highest;
  /// Of the line.
  double height;
};

/// Reads the ground across `share` of the running surface's width; with 0, on the line alone.
Result<std::vector<Sounding>> sound_ground(const Alignment& line, std::span<const double> stations,
                                           double share, const GroundAt& ground);

/// From one end of a span to the other, at most `step` apart.
std::vector<double> stations_along(const Span& span, double step);

/// A line's spans, less the parts of its bridges that the ground stands above.
Result<std::vector<Span>> without_buried_bridges(const Alignment& line, const BuildingSite& site);

/// Cuts the ends off a corridor, where the world has no data under them. Its stations stay where
/// they are. False if it has no ground at all, in which case it is left whole.
Result<bool> cut_to_data(Corridor& corridor, const BuildingSite& site);

}  // namespace berm
