#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include <berm/file.hpp>

#include "store/blob_file.hpp"
#include "store/content.hpp"

namespace berm {

/// What a save writes.
struct Saved {
  Content content;
  std::uint64_t sequence = 0;
};

/// Where a world keeps its blobs, and what it last saved there.
class WorldFile {
 public:
  /// For a world that has no file yet.
  explicit WorldFile(std::shared_ptr<BlobFile> blobs) : blobs_(std::move(blobs)) {}

  struct Opened;
  static Result<Opened> open(const std::filesystem::path& path);

  Result<void> save(const Saved& state, const Progress& progress = {});

  /// Writes a new file, whole or not at all, and opens it.
  Result<Opened> save_as(const Saved& state, const std::filesystem::path& path,
                         const SaveSettings& settings) const;

 private:
  std::shared_ptr<BlobFile> blobs_;
  std::optional<Hash> root_;
};

struct WorldFile::Opened {
  WorldFile file;
  Saved state;
};

/// Reads the state that a root stands for.
Result<Saved> load_saved(const std::shared_ptr<const Archive>& archive, const Hash& root);

}  // namespace berm
