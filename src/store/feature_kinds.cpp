#include "store/feature_kinds.hpp"

#include <array>

#include "earthworks/corridor.hpp"
#include "earthworks/plate.hpp"
#include "rivers/river.hpp"

namespace berm {

FeatureKinds built_in_feature_kinds() {
  static constexpr std::array kinds{corridor_kind, plate_kind, river_kind};
  return kinds;
}

}  // namespace berm
