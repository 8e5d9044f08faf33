#pragma once

#include <span>

#include <berm/brush.hpp>

#include "sculpt/coverage.hpp"
#include "world/edits/draft.hpp"

/// Adds to a draft's Reach what the kinds of edit look at. Too much only refuses a revert that
/// could have been made; too little would let a wrong one through.

namespace berm {

/// With the cells about it, on which instances stand too.
void reach_area(const Area& area, Draft& draft);

/// The brush is valid. It reads `margin` metres beyond its radius.
void reach_brush(const Brush& brush, double margin, Draft& draft);

/// Checks a region, and finds its tiles of a grid within an area. It warns if there are none.
Result<Coverage> reach_region(const Region& region, const Grid& grid, const Area& limit,
                              std::size_t most_tiles, Draft& draft);

/// Its name, and the ground that it may shape or clear. With `other`, which is another form of it
/// that was made without a look at the rest of the ground, only where the two differ.
void reach_feature(const Feature& feature, const Feature* other, Draft& draft);

/// The types and paint layers that a transaction added or altered since `start`.
void reach_lists(const Content& start, Draft& draft);

}  // namespace berm
