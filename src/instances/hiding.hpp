#pragma once

#include "ground/footing.hpp"
#include "instances/plot.hpp"

namespace berm {

/// The features that cover an instance after an edit. A set of them is the sum of their marks.
struct Covering {
  bool any = false;
  std::uint32_t all = 0;
  /// Whether one of them is new or altered here, or has spread to it; and the set of the others.
  bool anew = false;
  std::uint32_t former = 0;
};

/// The rule for hiding and returning: an item as an edit of its ground leaves it. A reason starts
/// only by the edit's own effect, and lasts until the ground is fit again, or is as fit as it was.
Item after_edit(Item item, const InstanceType& type, const Footing& before, const Footing& after,
                const Covering& covering);

/// In degrees, and the same on every machine.
double slope_of(const Footing& footing);

/// Whether a slope is steeper than a limit, by more than rounding.
inline bool is_past(double slope, double limit) { return slope > limit + 1e-6; }

}  // namespace berm
