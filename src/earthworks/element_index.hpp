#pragma once

#include <vector>

#include "earthworks/stretches.hpp"
#include "ground/box_tree.hpp"

namespace berm {

/// Gives the same answers as asking all of some elements about a point, and asks only those that
/// can have a say. It pays where they are much shorter than the line is wide. One thread at a time.
class ElementIndex {
 public:
  /// Whether a list is long and fine enough.
  static bool pays_for(Elements elements);

  /// They are in the order of their stations, and must outlive it.
  explicit ElementIndex(Elements elements);

  HeightLimits height_limits_at(Vec2 point);
  bool is_on_formation(Vec2 point);
  /// False only if no formation comes into an area, and no batter moves ground of those heights.
  bool may_shape(const Area& area, HeightLimits ground) const;

 private:
  /// Lists in `near_` the elements of the boxes for which `matters(box, gap)` holds. None of a
  /// box's elements has its formation nearer to the point than `gap`.
  template <class Matters>
  void gather(Vec2 point, Matters matters);
  bool may_narrow(const HeightLimits& allowed, const HeightRange& heights, double gap) const;

  Elements elements_;
  BoxTree boxes_;
  /// The most that any side of any element has, and the least height of a bench.
  Flank loosest_{.cut_slope = 0, .fill_slope = 0};
  std::vector<const Element*> near_;
  Stretches stretches_;
};

}  // namespace berm
