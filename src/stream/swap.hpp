#pragma once

#include <algorithm>
#include <vector>

#include "stream/lod_quadtree.hpp"
#include "stream/tile_job.hpp"

namespace berm {

/// One change of the host's tiles that leaves no gap and no overlap, and so is shown within one
/// tick.
struct Swap {
  /// The tiles whose state changes, with the new one. Leaves that are built again are among them.
  std::vector<std::pair<TileKey, LodQuadtree::State>> states{};
  /// One for each that becomes or stays a leaf, and any that only measure.
  std::vector<std::shared_ptr<TileJob>> jobs{};
  /// The tile whose wish it grants. Nothing if it brings roots, or an edit.
  std::optional<TileKey> wished_by{};
  bool is_edit = false;
  /// Whether the tiles that it splits and merges morph, so that it shows no pop.
  bool is_gradual = false;

  /// How many of the jobs the job queue has, are known to be done, and the host has prepared.
  std::size_t started = 0;
  std::size_t done = 0;
  std::size_t prepared = 0;
  /// How many were prepared when the host last failed it.
  std::optional<std::size_t> refused_at{};
  /// Of the tiles of those that are done.
  std::size_t bytes = 0;

  bool is_built() {
    for (; done < jobs.size() && jobs[done]->is_done(); ++done) bytes += jobs[done]->bytes;
    return done == jobs.size();
  }
};

/// A tile that the host has, or one above those.
struct ShownTile {
  /// It can have no wish until Watchers::travel has passed this.
  double content_until = -1;
  Area area;
  /// Nothing if it was split before it was ever built.
  std::optional<Shape> shape;
  bool is_leaf = false;
  /// Of a leaf. The host has none for one with no bytes.
  std::size_t bytes = 0;
  Order order;
  /// The host refused to take it back after a failed swap.
  bool is_lost = false;
  /// By how many bytes the scene would have grown by its last wish, if that was too many.
  std::size_t refused_bytes = 0;

  /// From its own shape at 0 to its parent's at 1: where it is, and which of those it is going to.
  double morph = 0;
  double morph_goal = 0;
  bool is_morphing = false;
  TileMorph told{};
};

}  // namespace berm
