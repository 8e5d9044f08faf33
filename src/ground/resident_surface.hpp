#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include <berm/grid.hpp>
#include <berm/result.hpp>

#include "ground/source.hpp"
#include "ground/tile.hpp"
#include "ground/tile_cache.hpp"

namespace berm {

/// A surface as queries read it: by resident tiles.
///
/// In front of the shared cache stands a flat table whose slots are filled once and never
/// replaced. A slot pins its tile for as long as the table lives, so a hit is two plain loads: no
/// lock, no reference count, and no way for eviction to pull a tile from under a reader.
class ResidentSurface {
 public:
  /// `source` and `cache` must outlive it.
  ResidentSurface(const Grid& grid, const SurfaceSource& source, TileCache& cache);
  ResidentSurface(const ResidentSurface&) = delete;
  ResidentSurface& operator=(const ResidentSurface&) = delete;
  ~ResidentSurface();

  /// A tile of level 0 if this table has it, and otherwise null.
  const Tile* peek(TileKey key) const {
    const Slot& slot = slots_[index_of(key)];
    return slot.tag.load(std::memory_order_acquire) == tag_of(key) ? slot.tile : nullptr;
  }

  /// The tile if it is resident, and otherwise null.
  std::shared_ptr<const Tile> find(TileKey key) const;

  /// The tile, built if need be.
  Result<std::shared_ptr<const Tile>> fetch(TileKey key) const;

  /// Makes a tile resident that was built in another way, and is just what `fetch` would give.
  std::shared_ptr<const Tile> adopt(TileKey key, std::shared_ptr<const Tile> built) const;

  /// True only if both have the very same tiles of level 0 in an area. It builds none.
  bool shares_tiles_with(const ResidentSurface& other, const Area& area) const;

  /// Whether reads so often find no room in the table that a fresh one would serve better.
  bool worn() const { return refusals_.load(std::memory_order_relaxed) >= refusals_when_worn; }

  const Grid& grid() const { return grid_; }
  double posts_per_metre() const { return posts_per_metre_; }
  const SurfaceSource& source() const { return source_; }
  std::uint32_t levels() const { return cache_.levels(); }
  std::size_t capacity() const { return cache_.capacity(); }

 private:
  struct Slot {
    std::atomic<std::uint64_t> tag = 0;
    const Tile* tile = nullptr;
  };

  static constexpr std::uint32_t slot_count = 8192;
  static constexpr std::uint32_t refused_key_count = 512;
  static constexpr int refusals_when_worn = 4096;

  /// The factor is near the root of the slot count, so the tiles of any square up to 90 a side,
  /// or of any long row or column, have slots of their own.
  static std::uint32_t index_of(TileKey key) {
    return (static_cast<std::uint32_t>(key.x) + static_cast<std::uint32_t>(key.y) * 91) %
           slot_count;
  }

  /// Never 0, since no tile is numbered as low as INT32_MIN.
  static std::uint64_t tag_of(TileKey key) {
    return std::uint64_t{static_cast<std::uint32_t>(key.y)} << 32U |
           (static_cast<std::uint32_t>(key.x) ^ 0x80000000U);
  }

  /// A tile's key takes long to work out among many features, so those that have no slot are kept.
  Hash cache_key_of(TileKey key) const;
  void admit(TileKey key, const Hash& cache_key) const;

  Grid grid_;
  double posts_per_metre_;
  const SurfaceSource& source_;
  TileCache& cache_;
  mutable std::array<Slot, slot_count> slots_;
  mutable std::atomic<int> refusals_ = 0;
  mutable std::mutex mutex_;
  mutable std::vector<Hash> pins_;
  /// Empty until a tile is refused a slot.
  mutable std::vector<std::pair<std::uint64_t, Hash>> refused_keys_;
};

}  // namespace berm
