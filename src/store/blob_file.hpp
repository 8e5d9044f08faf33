#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <berm/host.hpp>

#include "ground/archive.hpp"
#include "store/blob_table.hpp"
#include "store/zstd.hpp"

namespace berm {

/// Where SQLite keeps what it needs to take back a save that is under way.
inline std::filesystem::path journal_of(std::filesystem::path file) { return file += "-journal"; }

/// An archive in SQLite: a .berm file, or the same in memory. Errors begin with the file's name.
class BlobFile final : public Archive {
 public:
  /// Stays in memory.
  static Result<std::shared_ptr<BlobFile>> in_memory();
  /// Spills to a file that has no name, and goes when it is closed.
  static Result<std::shared_ptr<BlobFile>> temporary();
  /// In an empty file at `path`, which errors call `name`.
  static Result<std::shared_ptr<BlobFile>> create(const std::filesystem::path& path,
                                                  const std::string& name);
  static Result<std::shared_ptr<BlobFile>> open(const std::filesystem::path& path);

  BlobFile(BlobTable table, std::string name) : table_(std::move(table)), name_(std::move(name)) {}

  Result<bool> has(const Hash& hash) const override;
  Result<Record> record(const Hash& hash) const override;
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override;
  Result<Hash> put(const Record& record) override;
  Result<Hash> put(const Plane& plane) override;

  /// Calls `load` with the root, while no other program can switch it.
  Result<void> read(const std::function<Result<void>(const Hash& root)>& load);

  struct Commit {
    /// Puts the new blobs, and gives the new root.
    std::function<Result<Hash>()> write;
    /// Where to copy the blobs from that records link to and this file lacks.
    const BlobFile* lender = nullptr;
    BlobTable::Rescue rescue;
    Progress progress;
  };

  /// Switches the root and collects what only the old one needed, in one transaction. It fails
  /// if another program has switched it since it was read or committed here.
  Result<void> commit(const Commit& commit);

  /// Works on the table directly, with no other thread there.
  template <class Work>
  auto with_table(Work work) const {
    const std::scoped_lock lock(table_mutex_);
    auto result = work(table_);
    if (!result) result = Error{name_ + ": " + result.error().message};
    return result;
  }

  bool is_at(const std::filesystem::path& path) const {
    const std::scoped_lock lock(table_mutex_);
    return table_.is_at(path);
  }

  const std::string& name() const { return name_; }

 private:
  struct Decoded {
    Hash hash;
    std::shared_ptr<const Plane> plane;
  };

  Result<StoredBlob> stored(const Hash& hash) const;
  Result<Hash> put_if_new(const Hash& hash, const std::function<Result<StoredBlob>()>& make);
  Result<void> borrow(const Hash& hash);
  Result<void> switch_root(const Commit& commit);
  Error saved_elsewhere() const;
  Error damaged(std::string_view what, const Hash& hash, std::string_view how) const;

  mutable std::mutex table_mutex_;
  mutable BlobTable table_;
  std::optional<Hash> known_root_;
  std::string name_;

  mutable Zstd zstd_;
  mutable std::mutex scratch_mutex_;
  /// Neighbouring windows read the same planes, so the last few are kept, by their hashes.
  mutable std::array<Decoded, 512> decoded_;

  /// Of the commit under way.
  const Commit* commit_ = nullptr;
  double borrowed_ = 0;
  double lendable_ = 1;
};

}  // namespace berm
