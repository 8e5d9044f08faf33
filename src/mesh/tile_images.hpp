#pragma once

#include <berm/tile_images.hpp>

#include "mesh/tile_posts.hpp"

namespace berm {

TileImages images_of(const Grid& grid, const TilePosts& ground);

}  // namespace berm
