#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include <berm/file.hpp>

#include "store/blob_file.hpp"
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

/// Where a world keeps its blobs, saved and unsaved.
class WorldFile {
 public:
  /// `pool_bytes` is the memory for edited planes and parcels.
  WorldFile(std::shared_ptr<BlobFile> blobs, std::size_t pool_bytes);

  struct Opened;
  static Result<Opened> open(const std::filesystem::path& path, std::size_t pool_bytes);

  /// Reads the state that a root stands for.
  Result<Saved> load(const Hash& root) const;

  Result<void> save(const Saved& state, const Progress& progress = {});

  /// Writes a new file, whole or not at all, and opens it.
  Result<Opened> save_as(const Saved& state, const std::filesystem::path& path,
                         const SaveSettings& settings) const;

  bool is_at(const std::filesystem::path& path) const { return has_name_ && blobs_->is_at(path); }
  const Archive& archive() const { return *blobs_; }
  const std::shared_ptr<SpillingPool>& pool() const { return pool_; }

 private:
  std::shared_ptr<BlobFile> blobs_;
  std::size_t pool_bytes_;
  std::shared_ptr<SpillingPool> pool_;
  bool has_name_ = false;
};

struct WorldFile::Opened {
  WorldFile file;
  Saved state;
};

}  // namespace berm
