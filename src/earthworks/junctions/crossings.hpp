#pragma once

#include <vector>

#include <berm/feature.hpp>

#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {

/// A point where two lines cross, or where one ends on another.
struct Crossing {
  struct Way {
    const Feature* feature;
    /// Its place in the stack, or anything else in that order.
    std::uint64_t order;
    /// Counted straight on.
    double station;
  };

  Junction::Kind kind;
  Vec3 position;
  /// Of an overpass, the upper comes first.
  std::array<Way, 2> ways;
};

/// Those in an area, less its north and east edges. Each way's `order` is left at 0.
std::vector<Crossing> find_crossings(Features features, const Area& area);

/// Crossings further apart than this are never taken together, unless there are others between.
inline constexpr double widest_junction_gap = 15;

/// Those that are near each other and share a line become one junction.
std::vector<Junction> junctions_of(std::vector<Crossing> crossings);

}  // namespace berm
