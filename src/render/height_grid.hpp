#pragma once

#include <vector>

#include <berm/snapshot.hpp>

namespace berm {

/// An area's heights at one coarse level, in metres, with NaN for no data.
class HeightGrid {
 public:
  /// Takes the finest level that has at most `max_side` posts a side.
  static Result<HeightGrid> read(const Snapshot& ground, const Area& area, int max_side);

  const Window& window() const { return window_; }
  int columns() const { return window_.width; }
  int rows() const { return window_.height; }
  double spacing() const { return spacing_; }
  const std::vector<float>& heights() const { return heights_; }

  /// Beyond the grid, the nearest post on its edge.
  float post(int column, int row) const;
  Vec2 position(int column, int row) const;

  /// A point in posts from the south-west one.
  Vec2 locate(Vec2 point) const;
  /// Bilinear; NaN beyond the grid.
  double height(Vec2 point) const;
  /// Roughly, whether a line from a point on the ground stays above the rest of it.
  bool is_clear(Vec3 from, Vec3 to) const;

 private:
  Window window_;
  Vec2 corner_;
  double spacing_ = 1;
  std::vector<float> heights_;
};

}  // namespace berm
