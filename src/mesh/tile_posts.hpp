#pragma once

#include <memory>

#include "ground/tile.hpp"
#include "mesh/vertices.hpp"

namespace berm {

/// All that a tile's mesh or images are made from. It has one more post all round, for the normals
/// and the classes at its border.
struct TilePosts {
  static Result<std::unique_ptr<const TilePosts>> read(const SurfaceSource& source, TileKey key,
                                                       bool with_earthworks = false);

  /// Each counts from the tile's south-west corner, and so from -1.
  const std::int32_t* post(int x, int y) const {
    return &heights[(y + 1) * bordered_posts + x + 1];
  }
  CellState cell(int x, int y) const {
    return cells.empty() ? CellState{} : cells[(y + 1) * (bordered_posts - 1) + x + 1];
  }

  /// Whether a cell has triangles: it has data at its corners, and is no hole.
  bool is_solid(int x, int y) const;
  /// What floats measure heights from, in millimetres. It is zero wherever floats allow, so that
  /// neighbours have the very same numbers.
  std::int32_t datum() const;
  /// The south-west post in plan, at the datum.
  Vec3 origin(const Grid& grid) const;
  /// The same ground as queries read it.
  std::shared_ptr<const Tile> as_resident() const;

  TileKey key;
  std::array<std::int32_t, std::size_t{bordered_posts} * bordered_posts> heights;
  Cells cells;
  /// For the tile's own posts, as SurfaceSource::read_paint gives it.
  std::vector<PaintMix> paint;
  EarthworkEdges earthworks;
  HeightRange range;
  /// Whether every post has data.
  bool is_whole;
};

}  // namespace berm
