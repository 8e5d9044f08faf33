#pragma once

#include <memory>
#include <optional>

#include "ground/resident_surface.hpp"

namespace berm {

/// The ground under one thing that stands on it.
struct Footing {
  /// In metres.
  double height = 0;
  /// Of the triangle: its rise over its run, to the east and to the north.
  Vec2 gradient;
  CellState cell;
};

/// Reads the ground at points that lie near each other, for one thread.
class FootingReader {
 public:
  explicit FootingReader(const ResidentSurface& surface, int level = 0);

  /// Nothing where there is no data, and after a failure.
  std::optional<Footing> at(Vec2 point);
  /// At the point that `at` was last given, which had a footing.
  PaintMix paint() const;

  const Result<void>& status() const { return status_; }

 private:
  std::optional<Footing> on_rim(Vec2 point);

  const ResidentSurface& surface_;
  double spacing_;
  double posts_per_metre_;
  TileKey key_;
  std::shared_ptr<const Tile> tile_;
  /// Of the last point: its cell's first post in the tile, and the way across the cell.
  int corner_ = 0;
  Vec2 across_;
  Result<void> status_;
};

}  // namespace berm
