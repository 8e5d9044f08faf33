#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include <berm/hash.hpp>

#include "base/hash.hpp"
#include "ground/tile.hpp"

namespace berm {

/// A world's resident tiles, by stamp, within a memory budget. Pinned tiles stay; of the others,
/// the least recently used goes first. Any thread may call it.
class TileCache {
 public:
  explicit TileCache(std::size_t budget_bytes);

  /// Null if the tile is not resident.
  std::shared_ptr<const Tile> find(const Hash& stamp);

  /// Gives the resident tile, which is another if a second thread built it first.
  std::shared_ptr<const Tile> insert(const Hash& stamp, std::shared_ptr<const Tile> tile);

  /// Keeps a resident tile alive until it is unpinned. Null if it has gone, or if too much of the
  /// budget is pinned already.
  const Tile* pin(const Hash& stamp);
  void unpin(std::span<const Hash> stamps);

  /// How many tiles fit.
  std::size_t capacity() const { return capacity_; }
  std::size_t size() const;

 private:
  struct Entry {
    std::shared_ptr<const Tile> tile;
    int pins = 0;
    std::list<Hash>::iterator place;  // In `pinned_` or in `recent_`.
  };

  std::size_t capacity_;
  mutable std::mutex mutex_;
  std::unordered_map<Hash, Entry, HashHasher> entries_;
  std::list<Hash> pinned_;
  std::list<Hash> recent_;  // Newest first.
};

}  // namespace berm
