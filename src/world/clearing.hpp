#pragma once

#include <array>
#include <map>
#include <mutex>
#include <vector>

#include "base/lazy.hpp"
#include "world/owned_surface.hpp"

namespace berm {

/// The ground that each feature of one state takes: its formation and its batters. It bakes a tile
/// when it is first asked about it. Any thread may use it.
class Clearing {
 public:
  /// All must outlive it. If it is given the content's `ground`, each tile that it bakes becomes a
  /// resident one of that, and need not be generated.
  Clearing(const Content& content, TileCache& cache, const ResidentSurface* ground = nullptr)
      : content_(content), cache_(cache), ground_(ground) {}

  /// Bakes the tile under a point, unless it has.
  Result<void> bake_under(Vec2 point) const;

  /// Those that may come within `margin` of an area, from the bottom.
  Result<std::vector<StackedFeature>> features_near(const Area& area, double margin) const;

  /// Whether one comes within `margin` of something that reaches up to `top`.
  Result<bool> covers(const StackedFeature& feature, const Vec3& top, double margin) const;

 private:
  /// A bit for each cell of a tile, a row to a word.
  using Taken = std::array<std::uint64_t, tile_cells>;
  /// By label; those that take nothing are left out.
  using TakenByFeature = std::map<Label, Taken>;

  Result<const TakenByFeature*> taken_in(TileKey key) const;
  Result<TakenByFeature> bake(TileKey key) const;

  const Content& content_;
  TileCache& cache_;
  const ResidentSurface* ground_;
  Lazy<std::unique_ptr<const OwnedSurface>> natural_;
  mutable std::mutex mutex_;
  mutable std::map<TileKey, TakenByFeature, TileKeyOrder> tiles_;
};

}  // namespace berm
