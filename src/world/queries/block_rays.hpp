#pragma once

#include <functional>
#include <optional>

#include "store/content.hpp"

namespace berm {

using StopsRay = std::function<bool(const BlockType&)>;

/// See Snapshot::raycast_blocks. With no `stops`, every block but air does.
Result<std::optional<BlockHit>> cast_at_blocks(const Content& content, const Ray& ray,
                                               const StopsRay& stops);

}  // namespace berm
