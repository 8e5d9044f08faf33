#pragma once

#include <berm/select.hpp>

#include "world/view.hpp"

/// How much detail a tile lacks, and whether a viewer would notice.

namespace berm {

struct Shape {
  /// Empty if the tile has no ground.
  HeightRange range;
  /// How far its triangles may lie from the ground, in metres.
  double error = 0;
};

/// It reads the next finer level, and so never full detail that is not about to be used.
Result<Shape> measure(const View& view, TileKey key);

/// The error that a tile has on account of edits, which can hide between the posts of any level.
double hidden_error(const Content& content, TileKey key);

Result<void> validate(const Viewer& viewer);

class Eye {
 public:
  /// The viewer is valid.
  explicit Eye(const Viewer& viewer);

  const Viewer& viewer() const { return viewer_; }

  /// More than 1 if a tile is too coarse.
  double coarseness(const Area& area, const Shape& shape) const;

 private:
  bool sees(Vec3 middle, double radius) const;

  Viewer viewer_;
  /// Of a pixel, in radians.
  double pixel_;
  /// The cosine and the sine of half of the cone that holds the picture.
  Vec2 half_cone_;
};

}  // namespace berm
