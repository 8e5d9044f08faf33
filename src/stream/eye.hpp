#pragma once

#include <berm/select.hpp>

#include "stream/detail.hpp"

namespace berm {

Result<void> validate(const Viewer& viewer);

/// Whether a viewer would notice what a tile lacks.
class Eye {
 public:
  /// The viewer is valid.
  explicit Eye(const Viewer& viewer);

  const Viewer& viewer() const { return viewer_; }
  /// In radians, at the middle of the picture.
  double pixel() const { return pixel_; }

  /// More than 1 if a tile is too coarse.
  double coarseness(const Area& area, const Shape& shape) const;
  /// False only if the viewer is `frustum_only`, and all of a ball is outside its picture.
  bool sees(Vec3 middle, double radius) const;

 private:
  Viewer viewer_;
  double pixel_;
  /// The cosine and the sine of half of the cone that holds the picture.
  Vec2 half_cone_;
};

}  // namespace berm
