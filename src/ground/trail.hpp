#pragma once

#include <span>

#include "ground/source.hpp"

namespace berm {

/// In metres, or NaN if its cell lacks data. `at` and `cell` are in cells from the post `first`.
double height_among(const std::int32_t* first, int stride, Vec2 at, Cell cell);

/// The heights of one level at points that mostly follow each other closely, such as those along a
/// wall. They are read in small windows, and no whole tile is made. A point that is NaN, or has no
/// data, gets NaN.
Result<void> read_trail(const SurfaceSource& source, const Grid& grid, int level,
                        std::span<const Vec2> points, std::span<double> heights);

}  // namespace berm
