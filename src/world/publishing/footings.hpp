#pragma once

#include <optional>

#include "store/content.hpp"

namespace berm {

/// Holds the walls, piers and portals that may differ between two states because the ground in a
/// box does. Nothing if there are none.
Result<std::optional<PostBox>> structures_changed_by(const Content& before, const Content& after,
                                                     const PostBox& box);

}  // namespace berm
