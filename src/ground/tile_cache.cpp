#include "ground/tile_cache.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr std::size_t least_capacity = 8;

/// What the allocator, the map and the list add to a tile, about.
constexpr std::size_t overhead_bytes = 160;

}  // namespace

TileCache::TileCache(std::size_t budget_bytes)
    : capacity_(std::max(least_capacity, budget_bytes / (sizeof(Tile) + overhead_bytes))) {}

std::shared_ptr<const Tile> TileCache::find(const Hash& stamp) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(stamp);
  if (found == entries_.end()) return nullptr;
  if (found->second.pins == 0) recent_.splice(recent_.begin(), recent_, found->second.place);
  return found->second.tile;
}

std::shared_ptr<const Tile> TileCache::insert(const Hash& stamp, std::shared_ptr<const Tile> tile) {
  const std::scoped_lock lock(mutex_);
  const auto [place, is_new] = entries_.try_emplace(stamp);
  Entry& entry = place->second;
  if (!is_new) return entry.tile;
  if (entries_.size() > capacity_) {
    entries_.erase(recent_.back());
    recent_.pop_back();
  }
  entry.tile = std::move(tile);
  entry.place = recent_.insert(recent_.begin(), stamp);
  return entry.tile;
}

const Tile* TileCache::pin(const Hash& stamp) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(stamp);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (entry.pins == 0) {
    // A quarter stays unpinned, so that snapshots held for long cannot starve the others.
    if (pinned_.size() >= capacity_ / 4 * 3) return nullptr;
    pinned_.splice(pinned_.begin(), recent_, entry.place);
  }
  ++entry.pins;
  return entry.tile.get();
}

void TileCache::unpin(std::span<const Hash> stamps) {
  const std::scoped_lock lock(mutex_);
  for (const Hash& stamp : stamps) {
    Entry& entry = entries_.find(stamp)->second;
    if (--entry.pins == 0) recent_.splice(recent_.begin(), pinned_, entry.place);
  }
}

std::size_t TileCache::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

}  // namespace berm
