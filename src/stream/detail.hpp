#pragma once

#include <berm/scene.hpp>

#include "store/content.hpp"

/// How much detail a tile lacks.

namespace berm {

/// What edits, and the things that stand on a tile, ask of it. Finding out reads no post.
struct Demands {
  /// Edits can hide between the posts of any level. This is the error that they count for, in
  /// metres.
  double hidden_error = 0;
  /// From nearer than these, in metres, its instances are too few or its structures too plain.
  double instances_within = 0;
  double structures_within = 0;
};

struct Shape {
  /// Empty if the tile has no ground.
  HeightRange range;
  /// How far its triangles may lie from the ground, in metres, to judge by its own posts.
  double roughness = 0;
  Demands demands{};

  double error() const { return std::max(roughness, demands.hidden_error); }
};

/// From a tile's posts, which have `margin` more all round. `bounds` are what its source says of
/// it. `walled` are its cells if it comes with its structures, and otherwise empty. It leaves the
/// demands alone.
Shape shape_of(const Grid& grid, TileKey key, HeightRange bounds,
               std::span<const std::int32_t> heights, std::span<const CellState> walled,
               int margin);

Demands demands_of(const Content& content, TileKey key, const SceneParts& parts);

/// What a tile has depends on its size, so none is sent again as a viewer comes nearer: it is
/// split.
bool has_structures(const Grid& grid, TileKey key, const SceneParts& parts);
/// The share of its foliage; 0 if it has no instances at all.
double instance_share_of(const Grid& grid, TileKey key, const SceneParts& parts, int thickening);

/// Full detail cannot be split, though on a coarse grid its tiles are kilometres wide. Such a tile
/// is given the foliage of one that is this many times halved, for a viewer some metres away.
int thickening_for(const Grid& grid, TileKey key, const SceneParts& parts, double distance);

Result<void> validate(const SceneParts& parts);

}  // namespace berm
