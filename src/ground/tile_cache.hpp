#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <berm/hash.hpp>

#include "base/hash.hpp"
#include "ground/tile.hpp"

namespace berm {

/// A world's resident tiles, by cache key, within a memory budget. Pinned tiles stay. Those that
/// an edit has replaced go soon, and of the others the least recently used goes first. Any thread
/// may call it.
class TileCache {
 public:
  explicit TileCache(std::size_t budget_bytes);

  /// Null if the tile is not resident.
  std::shared_ptr<const Tile> find(const Hash& cache_key);

  /// Gives the resident tile, which is another if a second thread built it first.
  std::shared_ptr<const Tile> insert(TileKey key, const Hash& cache_key,
                                     std::shared_ptr<const Tile> tile);

  /// Keeps a resident tile alive until it is unpinned. Null if it has gone, or if too much of the
  /// budget is pinned already.
  const Tile* pin(const Hash& cache_key);
  void unpin(std::span<const Hash> cache_keys);

  /// After an edit, the tile of cache key `now` takes the place of that of cache key `was`.
  /// `successor` is used if there is no tile of that cache key yet, and is null if the old one was
  /// not resident.
  void replace(TileKey key, const Hash& was, const Hash& now,
               std::shared_ptr<const Tile> successor);

  /// Whether any state's tile with that key is resident. It saves working out a cache key.
  bool holds(TileKey key) const;
  /// Bit L is set if a tile of level L has ever been resident.
  std::uint32_t levels() const;

  /// The tiles that came or went since the last call. Of very many it gives coarser ones that hold
  /// them.
  std::vector<TileKey> take_traffic();

  /// How many tiles fit, if they have heights alone.
  std::size_t capacity() const;
  std::size_t size() const;

 private:
  struct Entry {
    TileKey key;
    std::shared_ptr<const Tile> tile;
    int pins = 0;
    bool replaced = false;
    std::list<Hash>::iterator place;  // In the list that `list_of` gives.
  };

  /// False if the tile was there already.
  bool add(TileKey key, const Hash& cache_key, std::shared_ptr<const Tile>& tile);
  std::list<Hash>& list_of(const Entry& entry);
  /// Changes an entry, and makes it the newest of the list that it then belongs in.
  void update(Entry& entry, int pins, bool replaced);
  void evict_oldest(std::list<Hash>& list);
  void note_traffic(TileKey key);

  std::size_t budget_;
  mutable std::mutex mutex_;
  std::size_t bytes_ = 0;
  std::size_t pinned_bytes_ = 0;
  std::unordered_map<Hash, Entry, HashHasher> entries_;
  std::unordered_map<TileKey, int, TileKeyHasher> versions_;
  std::uint32_t levels_ = 0;
  // Each has its newest first.
  std::list<Hash> pinned_;
  std::list<Hash> recent_;
  std::list<Hash> replaced_;
  std::unordered_set<TileKey, TileKeyHasher> traffic_;
  int traffic_level_ = 0;
};

}  // namespace berm
