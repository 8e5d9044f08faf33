#pragma once

#include <algorithm>
#include <cstdint>

#include <berm/geometry.hpp>
#include <berm/grid.hpp>

#include "base/coordinates.hpp"
#include "base/vectors.hpp"

namespace berm {

/// The four posts of a cell, in millimetres, and the two triangles between them. Queries and rays
/// both measure the ground with this. Positions in the cell run from 0 to 1.
struct Quad {
  std::int32_t south_west;
  std::int32_t south_east;
  std::int32_t north_west;
  std::int32_t north_east;

  /// From an array of posts with `stride` to a row.
  static Quad at(const std::int32_t* post, int stride = tile_posts) {
    return {post[0], post[1], post[stride], post[stride + 1]};
  }

  std::int32_t lowest() const {
    const std::int32_t south = std::min(south_west, south_east);
    const std::int32_t north = std::min(north_west, north_east);
    return std::min(south, north);
  }

  bool whole() const { return lowest() != no_data; }

  bool absent() const {
    return std::max({south_west, south_east, north_west, north_east}) == no_data;
  }

  /// Has no branch: which triangle a random point falls in cannot be predicted.
  double height_mm(double x, double y) const {
    const std::int32_t corner = north_west ^ ((north_west ^ south_east) & -std::int32_t{x >= y});
    return south_west + std::max(x, y) * (corner - south_west) +
           std::min(x, y) * (north_east - corner);
  }

  /// Across a whole cell, to the east and to the north, at the slope of a point's triangle.
  Vec2 fall_mm(double x, double y) const {
    return {static_cast<double>(x >= y ? south_west - south_east : north_west - north_east),
            static_cast<double>(x >= y ? south_east - north_east : south_west - north_west)};
  }

  Vec3 normal(double x, double y, double spacing) const {
    const Vec2 fall = in_metres(fall_mm(x, y));
    const Vec3 up{fall.x, fall.y, spacing};
    const double size = length(up);
    return {up.x / size, up.y / size, up.z / size};
  }
};

}  // namespace berm
