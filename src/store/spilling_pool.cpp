// Each leaf is counted by its holds, and goes when the last one ends. Leaves are kept in the order
// in which they came. Past the budget the oldest leaves memory, and is first written to the
// temporary file unless a file has it already.

#include "store/spilling_pool.hpp"

#include <algorithm>
#include <utility>

#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::size_t least_budget = 16 * sizeof(Plane);

std::size_t bytes_of(const std::variant<std::shared_ptr<const Plane>, TileRecord>& leaf) {
  // With its entry, its hold and its place in a map.
  constexpr std::size_t overhead = 320;
  const TileRecord* tile_record = std::get_if<TileRecord>(&leaf);
  return tile_record != nullptr ? (*tile_record)->payload.capacity() + overhead : sizeof(Plane);
}

}  // namespace

SpillingPool::SpillingPool(std::shared_ptr<BlobFile> file, std::size_t budget_bytes)
    : file_(std::move(file)), budget_(std::max(least_budget, budget_bytes)) {}

std::variant<SpillingPool::Leaf, std::shared_ptr<const BlobFile>> SpillingPool::find(
    const Hash& hash) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(hash);
  if (found == entries_.end()) return file_;
  if (const std::optional<Leaf>& leaf = found->second.leaf) return *leaf;
  return found->second.home;
}

Result<std::shared_ptr<const Plane>> SpillingPool::plane(const Hash& hash) const {
  const auto found = find(hash);
  if (const auto* home = std::get_if<1>(&found)) return (*home)->plane(hash);
  if (const auto* plane = std::get_if<0>(std::get_if<0>(&found))) return *plane;
  return malformed("tile", hash);
}

Result<TileRecord> SpillingPool::tile_record(const Hash& hash) const {
  const auto found = find(hash);
  if (const auto* home = std::get_if<1>(&found)) {
    Result<Record> record = (*home)->record(hash);
    BERM_TRY(record);
    return std::make_shared<const Record>(std::move(*record));
  }
  if (const auto* tile_record = std::get_if<TileRecord>(std::get_if<0>(&found)))
    return *tile_record;
  return malformed("record", hash);
}

Result<StoredBlob> SpillingPool::stored(const Hash& hash) const {
  const auto found = find(hash);
  if (const auto* home = std::get_if<1>(&found)) return (*home)->stored(hash);
  return std::visit([&](const auto& leaf) { return file_->compressed(*leaf); }, std::get<0>(found));
}

Hold SpillingPool::hold_on(const Hash& hash, Entry& entry) {
  Hold hold = entry.hold.lock();
  if (!hold) {
    entry.hold = hold =
        Hold(this, [pool = shared_from_this(), hash](const void*) { pool->release(hash); });
  }
  return hold;
}

void SpillingPool::forget_leaf(Entry& entry) {
  if (!entry.leaf) return;
  in_memory_.erase(entry.place);
  bytes_ -= bytes_of(*entry.leaf);
  entry.leaf.reset();
}

void SpillingPool::release(const Hash& hash) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(hash);
  // Another thread may have taken a new hold since the last one ended.
  if (found == entries_.end() || !found->second.hold.expired()) return;
  forget_leaf(found->second);
  if (spill_ && found->second.home == spill_) spent_.push_back(hash);
  entries_.erase(found);
}

Hold SpillingPool::hold_saved(const Hash& hash) {
  const std::scoped_lock lock(mutex_);
  return hold_on(hash, entries_.try_emplace(hash, Entry{.home = file_}).first->second);
}

Result<Hold> SpillingPool::add(const Hash& hash, std::shared_ptr<const Plane> plane) {
  return add_leaf(hash, std::move(plane));
}

Result<Hold> SpillingPool::add(const Hash& hash, TileRecord tile_record) {
  return add_leaf(hash, std::move(tile_record));
}

Result<Hold> SpillingPool::add_leaf(const Hash& hash, Leaf leaf) {
  Hold hold;
  {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[hash];
    hold = hold_on(hash, entry);
    forget_leaf(entry);
    // The file may have it only for an old snapshot's sake, and the new state must outlast that.
    if (entry.home == file_) entry.home = nullptr;
    bytes_ += bytes_of(leaf);
    entry.leaf = std::move(leaf);
    entry.place = in_memory_.insert(in_memory_.end(), hash);
    if (bytes_ <= budget_) return hold;
  }
  BERM_TRY(shrink_to_budget());
  return hold;
}

Result<void> SpillingPool::shrink_to_budget() {
  const std::scoped_lock writing(spill_mutex_);
  for (;;) {
    std::unique_lock lock(mutex_);
    if (bytes_ <= budget_) return {};
    const Hash hash = in_memory_.front();
    Entry& oldest = entries_.find(hash)->second;
    if (oldest.home) {
      forget_leaf(oldest);
      continue;
    }
    const Leaf leaf = oldest.leaf.value_or(Leaf());
    lock.unlock();
    BERM_TRY(spill(hash, leaf));
  }
}

Result<void> SpillingPool::seal_spill() {
  const std::scoped_lock lock(spill_mutex_, mutex_);
  spent_.clear();
  const std::shared_ptr<BlobFile> sealed = std::exchange(spill_, nullptr);
  if (!sealed) return {};
  return sealed->with_table([](BlobTable& table) { return table.database().flush(); });
}

Result<void> SpillingPool::spill(const Hash& hash, const Leaf& leaf) {
  const auto file = spill_ ? spill_ : BlobFile::temporary();
  BERM_TRY(file);
  std::unique_lock lock(mutex_);
  if (!spill_) spill_ = *file;
  const std::vector<Hash> spent = std::exchange(spent_, {});
  lock.unlock();

  for (const Hash& old : spent) {
    BERM_TRY(spill_->with_table([&](BlobTable& table) { return table.erase(old); }));
  }
  BERM_TRY(std::visit([&](const auto& blob) { return spill_->put(*blob); }, leaf));

  lock.lock();
  if (const auto found = entries_.find(hash); found != entries_.end()) {
    found->second.home = spill_;
  } else {
    spent_.push_back(hash);
  }
  return {};
}

SpillingPool::Usage SpillingPool::usage() const {
  const std::scoped_lock lock(mutex_);
  return {entries_.size(), in_memory_.size(), bytes_};
}

}  // namespace berm
