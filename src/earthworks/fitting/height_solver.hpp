#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <berm/host.hpp>
#include <berm/result.hpp>

/// Finds the heights of the nodes of some lines, which lie end to end in one list. All in metres.

namespace berm {

struct HeightNode {
  /// It costs `weight` times the square of its distance from `target`.
  double target = 0;
  double weight = 1;
  /// The same for the bend over it and the next two, which is their second difference.
  double stiffness = 0;
  /// The most that the rise to the next node may be, and that bend. Below 0 if the line ends first.
  double most_rise = -1;
  double most_bend = -1;
};

/// A weighted sum of a node's height and the next one's: a height between them, say, or a rise.
struct HeightTerm {
  std::size_t node = 0;
  double first = 0;
  double second = 0;

  double of(const std::vector<double>& heights) const {
    return first * heights[node] + second * heights[node + 1];
  }
};

/// Keeps a term, less another if there is one, within bounds.
struct HeightTie {
  HeightTerm one;
  std::optional<HeightTerm> other;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  /// It gives way rather than pull harder than this. A node of weight 1 pulls with its distance.
  double strength = 1;

  /// How far it is out of its bounds.
  double strain(const std::vector<double>& heights) const;
};

/// Rises and bends never give way to ties.
Result<std::vector<double>> solve_heights(const std::vector<HeightNode>& nodes,
                                          const std::vector<HeightTie>& ties,
                                          const Progress& progress);

}  // namespace berm
