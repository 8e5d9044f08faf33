#include "instances/hiding.hpp"

#include <algorithm>

#include "base/angles.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

void judge_slope(Item& item, const InstanceType& type, const Footing& before,
                 const Footing& after) {
  if (!item.has(Unfit::slope) && (before.gradient == after.gradient || type.max_slope == 90))
    return;
  const double slope = slope_of(after);
  if (item.has(Unfit::slope)) {
    if (is_past(slope, std::max(type.max_slope, item.borne_slope / 100.0))) return;
    item.set(Unfit::slope, false);
    item.borne_slope = 0;
  } else if (is_past(slope, type.max_slope)) {
    const double former = slope_of(before);
    const std::int64_t borne = is_past(former, type.max_slope) ? ceil_to_int(former * 100) : 0;
    if (!is_past(slope, static_cast<double>(borne) / 100)) return;
    item.set(Unfit::slope, true);
    item.borne_slope = static_cast<std::uint16_t>(borne);
  }
}

void judge_features(Item& item, const Covering& covering) {
  if (item.has(Unfit::feature)) {
    if (covering.any && covering.all != item.borne_features) return;
    item.set(Unfit::feature, false);
    item.borne_features = 0;
  } else if (covering.anew) {
    item.set(Unfit::feature, true);
    item.borne_features = covering.former;
  }
}

}  // namespace

double slope_of(const Footing& footing) {
  return angle_of({1, length(footing.gradient)}) / radians_per_degree;
}

Item after_edit(Item item, const InstanceType& type, const Footing& before, const Footing& after,
                const Covering& covering) {
  item.set(Unfit::hole, after.cell.hole() && (item.has(Unfit::hole) || !before.cell.hole()));
  judge_slope(item, type, before, after);
  judge_features(item, covering);
  return item;
}

}  // namespace berm
