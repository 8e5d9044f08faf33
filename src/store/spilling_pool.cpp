#include "store/spilling_pool.hpp"

#include <algorithm>
#include <utility>

#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::size_t least_budget = 16 * sizeof(Plane);

std::size_t bytes_of(const std::variant<std::shared_ptr<const Plane>, Parcel>& leaf) {
  // With its entry, its hold and its place in a map.
  constexpr std::size_t overhead = 320;
  const Parcel* parcel = std::get_if<Parcel>(&leaf);
  return parcel != nullptr ? (*parcel)->payload.capacity() + overhead : sizeof(Plane);
}

}  // namespace

SpillingPool::SpillingPool(std::shared_ptr<const BlobFile> file, std::size_t budget_bytes)
    : file_(std::move(file)), budget_(std::max(least_budget, budget_bytes)) {}

template <class Kind, class Read>
Result<Kind> SpillingPool::find(const Hash& hash, Read read) const {
  // A save may move the leaf out of the file while it is being looked for there.
  for (std::shared_ptr<const BlobFile> tried;;) {
    std::unique_lock lock(mutex_);
    const auto found = entries_.find(hash);
    if (found == entries_.end())
      return fail(ErrorCode::damaged, "tile {} was asked for, and nothing holds it", hash.hex());
    const std::optional<Leaf>& kept = found->second.leaf;
    if (const Kind* leaf = kept ? std::get_if<Kind>(&*kept) : nullptr) return *leaf;
    const std::shared_ptr<const BlobFile> home = found->second.home == Home::spill ? spill_ : file_;
    lock.unlock();
    Result<Kind> leaf = read(*home);
    if (leaf || std::exchange(tried, home) == home) return leaf;
  }
}

Result<std::shared_ptr<const Plane>> SpillingPool::plane(const Hash& hash) const {
  return find<std::shared_ptr<const Plane>>(hash,
                                            [&](const BlobFile& file) { return file.plane(hash); });
}

Result<Parcel> SpillingPool::parcel(const Hash& hash) const {
  return find<Parcel>(hash, [&](const BlobFile& file) -> Result<Parcel> {
    Result<Record> record = file.record(hash);
    BERM_TRY(record);
    return std::make_shared<const Record>(std::move(*record));
  });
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
  if (found->second.home == Home::spill) spent_.push_back(hash);
  entries_.erase(found);
}

Hold SpillingPool::hold_saved(const Hash& hash) {
  const std::scoped_lock lock(mutex_);
  return hold_on(hash, entries_.try_emplace(hash, Entry{.home = Home::file}).first->second);
}

Result<Hold> SpillingPool::add(const Hash& hash, std::shared_ptr<const Plane> plane) {
  return add_leaf(hash, std::move(plane));
}

Result<Hold> SpillingPool::add(const Hash& hash, Parcel parcel) {
  return add_leaf(hash, std::move(parcel));
}

Result<Hold> SpillingPool::add_leaf(const Hash& hash, Leaf leaf) {
  Hold hold;
  {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[hash];
    hold = hold_on(hash, entry);
    forget_leaf(entry);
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
    if (oldest.home != Home::none) {
      forget_leaf(oldest);
      continue;
    }
    const Leaf leaf = oldest.leaf.value_or(Leaf());
    lock.unlock();
    BERM_TRY(spill(hash, [&](BlobFile& file) -> Result<void> {
      BERM_TRY(std::visit([&](const auto& blob) { return file.put(*blob); }, leaf));
      return {};
    }));
  }
}

Result<void> SpillingPool::rescue(const Hash& hash, const StoredBlob& blob) {
  const std::scoped_lock writing(spill_mutex_);
  {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(hash);
    if (found == entries_.end() || found->second.home != Home::file) return {};
  }
  return spill(hash, [&](BlobFile& file) {
    return file.with_table([&](BlobTable& table) { return table.insert(hash, blob); });
  });
}

Result<void> SpillingPool::spill(const Hash& hash,
                                 const std::function<Result<void>(BlobFile&)>& write) {
  const auto file = spill_ ? spill_ : BlobFile::temporary();
  BERM_TRY(file);
  std::unique_lock lock(mutex_);
  if (!spill_) spill_ = *file;
  const std::vector<Hash> spent = std::exchange(spent_, {});
  lock.unlock();

  for (const Hash& old : spent) {
    BERM_TRY(spill_->with_table([&](BlobTable& table) { return table.erase(old); }));
  }
  BERM_TRY(write(*spill_));

  lock.lock();
  if (const auto found = entries_.find(hash); found != entries_.end()) {
    found->second.home = Home::spill;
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
