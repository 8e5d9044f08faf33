#pragma once

#include <map>
#include <span>

#include "ground/source.hpp"
#include "render/camera.hpp"
#include "render/scene.hpp"

namespace berm {

/// Whether a world may have trees of its own, in place of painted woods.
bool has_foliage(const Snapshot& ground);

/// How much of the instances a picture has. With distance they lose detail, and then foliage thins
/// out, and what is left spreads to fill the gaps.
struct FoliageDetail {
  /// Of a picture in which they look right.
  int lines = 0;
  /// How far they are drawn, in metres.
  double distance = 0;

  static FoliageDetail of_picture(const Camera& camera, int lines);
};

/// The instances on some tiles, kept from one picture to the next.
class Foliage {
 public:
  void add(TileKey key) { tiles_[key].is_stale = true; }
  void remove(TileKey key) { tiles_.erase(key); }
  /// What it has in an area is kept until it is gathered again.
  void outdate(const Grid& grid, const Area& area);

  /// Reads up to `most` of the tiles that a camera may see and that it lacks, nearest first. Gives
  /// how many.
  Result<std::size_t> gather(const Snapshot& ground, const Camera& camera, FoliageDetail detail,
                             std::size_t most);

  /// In place of the scene's instances.
  Result<void> plant(const Snapshot& ground, const Camera& camera, FoliageDetail detail,
                     Scene& scene) const;

 private:
  struct Tile {
    std::vector<InstanceBatch> batches;
    /// To which they were thinned.
    double share = 0;
    bool is_stale = true;
    /// Of its ground.
    std::optional<HeightRange> range;
  };

  std::map<TileKey, Tile, TileKeyOrder> tiles_;
};

}  // namespace berm
