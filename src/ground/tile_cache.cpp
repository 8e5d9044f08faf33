// Tiles are kept by their cache keys in three lists, each in the order of use: those that a
// snapshot has pinned, those that an edit has replaced, and the rest. When the budget is passed,
// replaced tiles go first and pinned ones never.

#include "ground/tile_cache.hpp"

#include <algorithm>
#include <utility>

namespace berm {
namespace {

constexpr std::size_t least_capacity = 8;

/// What the allocator, the maps and the list add to a tile, about.
constexpr std::size_t overhead_bytes = 256;
constexpr std::size_t plain_tile_bytes = sizeof(Tile) + overhead_bytes;

/// Enough for readers that are a few edits behind, and few enough that a long stroke takes no
/// memory.
constexpr std::size_t max_replaced = 128;

constexpr std::size_t max_traffic = 1024;

std::size_t cost_of(const Tile& tile) { return tile.bytes() + overhead_bytes; }

}  // namespace

TileCache::TileCache(std::size_t budget_bytes)
    : budget_(std::max(budget_bytes, least_capacity * plain_tile_bytes)) {}

std::size_t TileCache::capacity() const { return budget_ / plain_tile_bytes; }

std::list<Hash>& TileCache::list_of(const Entry& entry) {
  if (entry.pins > 0) return pinned_;
  return entry.replaced ? replaced_ : recent_;
}

void TileCache::update(Entry& entry, int pins, bool replaced) {
  std::list<Hash>& from = list_of(entry);
  if (entry.pins > 0) pinned_bytes_ -= cost_of(*entry.tile);
  entry.pins = pins;
  entry.replaced = replaced;
  if (entry.pins > 0) pinned_bytes_ += cost_of(*entry.tile);
  list_of(entry).splice(list_of(entry).begin(), from, entry.place);
}

std::shared_ptr<const Tile> TileCache::find(const Hash& cache_key) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(cache_key);
  if (found == entries_.end()) return nullptr;
  update(found->second, found->second.pins, found->second.replaced);
  return found->second.tile;
}

bool TileCache::add(TileKey key, const Hash& cache_key, std::shared_ptr<const Tile>& tile) {
  const auto [place, is_new] = entries_.try_emplace(cache_key, Entry{key, tile});
  if (!is_new) {
    tile = place->second.tile;
    return false;
  }
  ++versions_[key];
  levels_ |= 1U << key.level;
  bytes_ += cost_of(*tile);
  while (replaced_.size() > (bytes_ > budget_ ? 0 : max_replaced)) evict_oldest(replaced_);
  while (bytes_ > budget_ && !recent_.empty()) evict_oldest(recent_);
  place->second.place = recent_.insert(recent_.begin(), cache_key);
  return true;
}

void TileCache::evict_oldest(std::list<Hash>& list) {
  const auto oldest = entries_.find(list.back());
  const Entry& entry = oldest->second;
  if (!entry.replaced) note_traffic(entry.key);
  if (--versions_[entry.key] == 0) versions_.erase(entry.key);
  bytes_ -= cost_of(*entry.tile);
  entries_.erase(oldest);
  list.pop_back();
}

std::shared_ptr<const Tile> TileCache::insert(TileKey key, const Hash& cache_key,
                                              std::shared_ptr<const Tile> tile) {
  const std::scoped_lock lock(mutex_);
  if (add(key, cache_key, tile)) note_traffic(key);
  return tile;
}

void TileCache::replace(TileKey key, const Hash& was, const Hash& now,
                        std::shared_ptr<const Tile> successor) {
  const std::scoped_lock lock(mutex_);
  const auto old = entries_.find(was);
  const bool was_resident = old != entries_.end();
  if (was_resident && was != now) update(old->second, old->second.pins, true);
  if (successor) add(key, now, successor);
  const auto current = entries_.find(now);
  if (current != entries_.end()) update(current->second, current->second.pins, false);
  if (was_resident != (current != entries_.end())) note_traffic(key);
}

const Tile* TileCache::pin(const Hash& cache_key) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(cache_key);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  // A quarter stays unpinned, so that snapshots held for long cannot starve the others.
  if (entry.pins == 0 && pinned_bytes_ + cost_of(*entry.tile) > budget_ / 4 * 3) return nullptr;
  update(entry, entry.pins + 1, entry.replaced);
  return entry.tile.get();
}

void TileCache::unpin(std::span<const Hash> cache_keys) {
  const std::scoped_lock lock(mutex_);
  for (const Hash& cache_key : cache_keys) {
    Entry& entry = entries_.find(cache_key)->second;
    update(entry, entry.pins - 1, entry.replaced);
  }
}

std::size_t TileCache::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

bool TileCache::holds(TileKey key) const {
  const std::scoped_lock lock(mutex_);
  return versions_.contains(key);
}

std::uint32_t TileCache::levels() const {
  const std::scoped_lock lock(mutex_);
  return levels_;
}

void TileCache::note_traffic(TileKey key) {
  traffic_.insert(ancestor_of(key, traffic_level_));
  while (traffic_.size() > max_traffic) {
    ++traffic_level_;
    for (const TileKey fine : std::exchange(traffic_, {}))
      traffic_.insert(ancestor_of(fine, traffic_level_));
  }
}

std::vector<TileKey> TileCache::take_traffic() {
  const std::scoped_lock lock(mutex_);
  std::vector<TileKey> keys(traffic_.begin(), traffic_.end());
  traffic_.clear();
  traffic_level_ = 0;
  return keys;
}

}  // namespace berm
