#pragma once

#include <optional>

#include "store/content.hpp"

/// How far a world's edits reach. Finding out reads only their rim.

namespace berm {

/// Holds the features, the lakes and every edited tile, plot and chunk; nothing if there are none.
Result<std::optional<Area>> edited_area(const Content& content);

/// Each is false only if an area within the limits has none. For the last, see
/// Snapshot::is_hand_made.
bool has_lakes_in(const Content& content, const Area& area);
bool has_stored_instances_in(const Content& content, const Area& area);
bool is_hand_made(const Content& content, const Area& area);

/// See Snapshot::content_area.
Result<Area> content_area_of(const Content& content);

}  // namespace berm
