#pragma once

#include <optional>

#include "store/content.hpp"

/// How far a world's edits reach. Finding out reads only their rim.

namespace berm {

/// Holds the features, the lakes and every edited tile, plot and chunk; nothing if there are none.
Result<std::optional<Area>> edited_area(const Content& content);

/// See Snapshot::content_area.
Result<Area> content_area_of(const Content& content);

}  // namespace berm
