#pragma once

#include <vector>

#include "probe/keeping_host.hpp"

namespace berm::probe {

/// Counts the tiles of images whose ground jumps as they are split or merged.
class PopCounter final : public KeepingHost {
 public:
  void remove(TileKey key) override;

  /// Call it after each tick. A pop is a tile that came or went in it, with a vertex that is over
  /// half a pixel above or below where the tile in its place has that vertex.
  void end_frame(const Viewer& viewer);

  int pops() const { return pops_; }
  /// The tiles that gave way to a parent or to children.
  int swaps() const { return swaps_; }

 private:
  std::vector<Kept> removed_;
  int pops_ = 0;
  int swaps_ = 0;
};

}  // namespace berm::probe
