#pragma once

#include <berm/river.hpp>

#include "rivers/course.hpp"
#include "rivers/site.hpp"

namespace berm {

/// A river whose course is settled, and whose levels are yet to be fitted.
struct RiverPlan {
  std::vector<RiverNode> nodes;
  /// For each node, the height that it was given, or NaN.
  std::vector<double> pins;
  /// The most that nodes without a height are apart, in metres.
  double step = 1;
};

inline constexpr double longest_river = 2000e3;

/// Checks a river, finds or rounds its course, and leads its mouth into any river that it ends
/// beside.
Result<RiverPlan> plan_river(const River& river, const RiverSite& site);

}  // namespace berm
