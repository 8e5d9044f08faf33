#pragma once

#include "mesh/tile_posts.hpp"
#include "store/content.hpp"

namespace berm {

/// All that is built on a tile, with the detail that suits its level.
Result<std::vector<Structure>> structures_on(const Content& content, const TilePosts& ground);

}  // namespace berm
