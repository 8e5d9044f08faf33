#pragma once

#include <string_view>

#include <berm/edit.hpp>

#include "features/feature.hpp"

/// Level water: lakes, and the sea. They are features that leave the ground alone.

namespace berm {

/// No lake can have it, and it comes before all of theirs.
inline constexpr std::string_view sea_name;

/// It floods whatever is still dry, so it must come after the lakes.
Result<SharedFeature> make_sea(double level);
/// It raises to its level the posts that are inside its shore, or within a cell's diagonal of it.
Result<SharedFeature> make_lake(const Lake& lake);

Result<SharedFeature> load_water(const Archive& archive, const Record& record);

inline constexpr FeatureKind water_kind{1, load_water};

}  // namespace berm
