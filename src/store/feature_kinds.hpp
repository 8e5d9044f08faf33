#pragma once

#include "features/feature.hpp"

namespace berm {

/// The kinds that a world's stack of features may hold.
FeatureKinds built_in_feature_kinds();

}  // namespace berm
