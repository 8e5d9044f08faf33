#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <variant>
#include <vector>

#include "base/hash.hpp"
#include "store/blob_file.hpp"

namespace berm {

/// A world's edited planes and tile records. The newest stay in memory, within a budget, and the
/// rest are written to a temporary file. The world's own file gets none before a save, so a crash
/// leaves it as it was saved.
class SpillingPool final : public PlanePool, public std::enable_shared_from_this<SpillingPool> {
 public:
  SpillingPool(std::shared_ptr<BlobFile> file, std::size_t budget_bytes);

  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override;
  Result<Hold> add(const Hash& hash, std::shared_ptr<const Plane> plane) override;
  Result<TileRecord> tile_record(const Hash& hash) const override;
  Result<Hold> add(const Hash& hash, TileRecord tile_record) override;
  Hold hold_saved(const Hash& hash) override;

  const std::shared_ptr<BlobFile>& file() const { return file_; }
  /// Any blob that it holds or that the world's file has, as a file stores it.
  Result<StoredBlob> stored(const Hash& hash) const;

  /// Leaves the temporary file as it is from now on, and spills to another. After a fork, two
  /// processes share the first.
  Result<void> seal_spill();

  struct Usage {
    std::size_t held = 0;
    std::size_t in_memory = 0;
    std::size_t bytes = 0;
  };
  Usage usage() const;

 private:
  using Leaf = std::variant<std::shared_ptr<const Plane>, TileRecord>;

  struct Entry {
    std::weak_ptr<const void> hold;
    /// Where the leaf can be read from once it has left memory; null if nowhere yet.
    std::shared_ptr<const BlobFile> home;
    std::optional<Leaf> leaf;
    std::list<Hash>::iterator place;  // In `in_memory_`, if there is a leaf.
  };

  /// With `mutex_` locked.
  Hold hold_on(const Hash& hash, Entry& entry);
  void forget_leaf(Entry& entry);

  /// The leaf if it is in memory, and otherwise the file to read it from.
  std::variant<Leaf, std::shared_ptr<const BlobFile>> find(const Hash& hash) const;
  Result<Hold> add_leaf(const Hash& hash, Leaf leaf);

  void release(const Hash& hash);
  Result<void> shrink_to_budget();
  /// With `spill_mutex_` locked.
  Result<void> spill(const Hash& hash, const Leaf& leaf);

  std::shared_ptr<BlobFile> file_;
  std::size_t budget_;

  /// Only one thread writes to the temporary file; readers never take this.
  std::mutex spill_mutex_;

  mutable std::mutex mutex_;
  std::shared_ptr<BlobFile> spill_;
  std::unordered_map<Hash, Entry, HashHasher> entries_;
  std::list<Hash> in_memory_;  // Oldest first.
  std::size_t bytes_ = 0;
  /// In the temporary file, and no longer held.
  std::vector<Hash> spent_;
};

}  // namespace berm
