#pragma once

#include <string_view>
#include <vector>

#include <berm/snapshot.hpp>

#include "store/content.hpp"

namespace berm {

/// See Snapshot::walls.
Result<std::vector<Wall>> find_walls(const Content& content, std::string_view name);

}  // namespace berm
