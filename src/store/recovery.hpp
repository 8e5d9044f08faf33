#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <berm/host.hpp>

#include "store/blob_file.hpp"

namespace berm {

/// What could be picked out of a file that SQLite cannot be trusted to read.
struct Recovered {
  /// A temporary file with every blob that is whole.
  std::shared_ptr<BlobFile> blobs;
  /// What the file gives as its root, if that row is left.
  std::optional<Hash> root;
  /// The records that have two links or more, those that were written last first.
  std::vector<Hash> branches;
};

/// Safe on any bytes.
Result<Recovered> recover_blobs(const std::filesystem::path& path, const Progress& progress);

}  // namespace berm
