#pragma once

#include <functional>
#include <optional>

#include <berm/host.hpp>

#include "store/blob_file.hpp"
#include "store/leases.hpp"

namespace berm {

/// One save to a world's file.
struct Commit {
  /// The root that the file must still have; nothing for a new file.
  std::optional<Hash> old_root;
  /// Puts the records that an archive lacks, and gives the new root.
  std::function<Result<Hash>(Archive&)> put_records;
  /// Gives any other blob that those link to and the file lacks: a tile, say.
  std::function<Result<StoredBlob>(const Hash&)> find_blob;
  /// It is told 1 last of all, when nothing can be cancelled any more.
  Progress progress;
};

/// Switches the file's root and deletes what no reader needs, in one transaction, and gives the new
/// root. `lease` is the caller's on the old root, and becomes one on the new.
Result<Hash> commit_to(BlobFile& file, const Commit& commit, Leases& leases, Lease& lease);

}  // namespace berm
