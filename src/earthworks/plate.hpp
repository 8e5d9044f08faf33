#pragma once

#include <berm/earthworks.hpp>

#include "features/feature.hpp"

namespace berm {

/// Checks a plate and rounds it to millimetres. A corner that repeats the one before it is dropped.
Result<SharedFeature> make_plate(const Plate& plate);

Result<SharedFeature> load_plate(const Archive& archive, const Record& record);

inline constexpr FeatureKind plate_kind{2, load_plate};

}  // namespace berm
