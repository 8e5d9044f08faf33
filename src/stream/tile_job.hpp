#pragma once

#include "stream/detail.hpp"
#include "stream/job_queue.hpp"

namespace berm {

/// What all of one host's tiles are built with.
struct TileRecipe {
  SceneParts parts;
  MeshSettings mesh{};
  /// A tile with more foliage than this has a smaller share.
  std::size_t most_instances = SIZE_MAX;
};

/// What one tile is built for.
struct Order {
  /// Only meshes are stitched.
  MeshTile tile;
  bool wants_collider = false;
  /// It has ground and water alone, since it is needed at once or is out of sight.
  bool is_bare = false;
  /// See thickening_for.
  int thickening = 0;

  friend bool operator==(const Order&, const Order&) = default;
};

/// Builds one tile with all that stands on it. What it makes depends on its members alone.
struct TileJob final : Job {
  TileJob(const Order& what, Snapshot from, const TileRecipe& how)
      : order(what), ground(std::move(from)), recipe(how) {}

  Result<void> run() override;

  Order order;
  Snapshot ground;
  TileRecipe recipe;
  /// If so, it finds the shape's demands, and nothing else.
  bool only_measures = false;

  /// Null where there is nothing to give a host. It points to `ground`.
  std::unique_ptr<StreamedTile> made{};
  std::size_t bytes = 0;
  Shape shape{};
};

}  // namespace berm
