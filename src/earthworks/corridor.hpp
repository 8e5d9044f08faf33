#pragma once

#include <berm/earthworks.hpp>

#include "earthworks/corridor_record.hpp"
#include "features/feature.hpp"

namespace berm {

Result<SharedFeature> make_corridor(const Corridor& corridor, const BuildingSite& site);

SharedFeature corridor_of(Design design);

Result<SharedFeature> load_corridor(const Archive& archive, const Record& record);

inline constexpr FeatureKind corridor_kind{corridor_method, load_corridor};

}  // namespace berm
