#pragma once

#include <memory>
#include <optional>

#include "ground/quad.hpp"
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

/// Reads the ground at points that lie near each other, for one thread. Where no tile is resident
/// it reads the first few cells alone, so that a lone tree does not cost a whole tile.
class FootingReader {
 public:
  explicit FootingReader(const ResidentSurface& surface, int level = 0);

  /// Nothing where there is no data, and after a failure.
  std::optional<Footing> at(Vec2 point);
  /// At the point that `at` was last given, which had a footing.
  PaintMix paint();

  const Result<void>& status() const { return status_; }

 private:
  std::optional<Footing> in_lone_cell(Vec2 point);
  std::optional<Footing> on_quad(const Quad& quad, CellState cell, Vec2 point);
  std::optional<Footing> on_rim(Vec2 point);
  Window last_cell() const { return {cell_.x, cell_.y, 2, 2, key_.level}; }

  const ResidentSurface& surface_;
  double spacing_;
  double posts_per_metre_;
  TileKey key_;
  /// Null if the last point's cell was read alone.
  std::shared_ptr<const Tile> tile_;
  int lone_cells_left_;
  /// Of the last point: its cell, that one's first post in the tile, and the way across it.
  Cell cell_{};
  int corner_ = 0;
  Vec2 across_;
  Result<void> status_;
};

}  // namespace berm
