#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include <berm/file.hpp>

#include "store/blob_file.hpp"
#include "store/commit.hpp"
#include "store/content.hpp"
#include "store/past.hpp"
#include "store/spilling_pool.hpp"

namespace berm {

/// What a save writes.
struct Saved {
  Content content;
  Past past;
  JournalEntries journal;
};

/// Reads the top of the state that a root stands for. `blank` is as for load_content.
Result<Saved> load_saved(const std::shared_ptr<const BlobFile>& blobs, const Hash& root,
                         Content blank);

/// Puts the records that the archive lacks, reading whatever it must for that, and gives the root.
Result<Hash> put_saved(const Saved& state, Archive& archive);

/// A file, a root of it, and a lease on that.
struct LeasedFile {
  /// Without a `root`, it is the file's own. With one, the caller has a lease on it already.
  static Result<LeasedFile> open(const std::filesystem::path& path, std::optional<Hash> root = {});

  std::shared_ptr<BlobFile> blobs;
  Leases leases;
  Hash root;
  Lease lease;
};

/// Where a world keeps its blobs, saved and unsaved.
class WorldFile {
 public:
  /// One that has no name yet. `pool_bytes` is the memory for edited planes and tile records.
  WorldFile(std::shared_ptr<BlobFile> blobs, std::size_t pool_bytes);
  /// One that has no name, and reads through the pool of another world.
  WorldFile(std::shared_ptr<SpillingPool> pool, std::size_t pool_bytes);

  struct Opened;
  static Result<Opened> open(ByteSource source, std::size_t pool_bytes);
  /// `root` is as for LeasedFile::open.
  static Result<Opened> open(const std::filesystem::path& path, std::size_t pool_bytes,
                             FeatureKinds kinds = built_in_feature_kinds(),
                             std::optional<Hash> root = {});

  /// `lease` is that of the last open or save, and becomes one on what is saved now.
  /// With `over_others`, it is no conflict that another program has saved since.
  Result<void> save(const Saved& state, Lease& lease, const Progress& progress, bool over_others);

  /// Writes a new file, whole or not at all, and opens it.
  Result<Opened> save_as(const Saved& state, const std::filesystem::path& path,
                         const SaveSettings& settings) const;

  /// Those of a new file.
  Result<Bytes> to_bytes(const Saved& state) const;

  /// Whether a path leads to the very file that it has open.
  bool is_at(const std::filesystem::path& path) const;
  std::shared_ptr<const Archive> archive() const { return blobs_; }
  const std::shared_ptr<SpillingPool>& pool() const { return pool_; }

 private:
  static Result<Opened> load(const std::shared_ptr<BlobFile>& blobs, const Hash& root,
                             std::size_t pool_bytes, FeatureKinds kinds);
  Commit commit_of(const Saved& state, const Progress& progress) const;

  std::shared_ptr<BlobFile> blobs_;
  std::size_t pool_bytes_;
  std::shared_ptr<SpillingPool> pool_;

  /// Of a file that has a name.
  struct Shared {
    Leases leases;
    /// As it was last read or written here.
    Hash root;
  };
  std::optional<Shared> shared_;
};

struct WorldFile::Opened {
  WorldFile file;
  Saved state;
  /// Whatever reads the state's tiles must hold it.
  Lease lease{};
};

}  // namespace berm
