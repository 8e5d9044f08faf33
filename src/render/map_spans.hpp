#pragma once

#include <berm/image.hpp>
#include <berm/snapshot.hpp>

namespace berm {

/// Draws the bridges and tunnels of an area on a map of just that area. The ground shows nothing of
/// them.
Result<void> draw_spans(const Snapshot& ground, const Area& shown, Image& map);

}  // namespace berm
