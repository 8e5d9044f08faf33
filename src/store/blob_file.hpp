#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/try.hpp"
#include "ground/archive.hpp"
#include "store/blob_table.hpp"
#include "store/zstd.hpp"

namespace berm {

inline constexpr std::size_t max_record_bytes = std::size_t{1} << 30U;

/// Where SQLite keeps what it needs to take back a save that is under way.
inline std::filesystem::path journal_of(std::filesystem::path file) { return file += "-journal"; }

inline Error missing_blob(const Hash& hash) {
  return fail(ErrorCode::damaged, "blob {} is missing, so the file is damaged", hash.hex());
}

/// An archive in SQLite: a .berm file, or the same in memory. A world's own file is written only by
/// a commit (commit.hpp); `put` is for the others, where no links are counted.
class BlobFile final : public Archive {
 public:
  /// Stays in memory.
  static Result<std::shared_ptr<BlobFile>> in_memory();
  /// Spills to a file that has no name, and goes when it is closed.
  static Result<std::shared_ptr<BlobFile>> temporary();
  /// In an empty file at `path`.
  static Result<std::shared_ptr<BlobFile>> create(const std::filesystem::path& path,
                                                  const std::string& name);
  /// Its later errors do not name the file until it is given a name.
  static Result<std::shared_ptr<BlobFile>> open(const std::filesystem::path& path);
  static Result<std::shared_ptr<BlobFile>> open(ByteSource source);

  explicit BlobFile(BlobTable table) : table_(std::move(table)) {}

  /// What its errors begin with from now on. No other thread may be using it.
  void set_name(std::string name) { name_ = std::move(name); }
  Error named(const Error& error) const { return name_.empty() ? error : within(name_, error); }

  Result<bool> has(const Hash& hash) const override;
  Result<Record> record(const Hash& hash) const override;
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override;
  Result<Hash> put(const Record& record) override;
  Result<Hash> put(const Plane& plane) override;

  /// Fails if the file has a blob of that hash, and it is damaged.
  Result<void> verify(const Hash& hash) const;

  /// A blob as it lies in the file, which is not verified.
  Result<StoredBlob> stored(const Hash& hash) const;
  /// Adds one as it is, unless it is there already.
  Result<void> put(const Hash& hash, const StoredBlob& blob);
  StoredBlob compressed(const Record& record) const;
  StoredBlob compressed(const Plane& plane) const;

  /// Runs `work`, whose many small reads then share their locks. It still lets go of the file every
  /// few milliseconds, so that others can save. No other thread may be using it.
  Result<void> read_many(const std::function<Result<void>()>& work);

  /// Works on the table directly, with no other thread there.
  template <class Work>
  auto with_table(Work work) const {
    const std::scoped_lock lock(table_mutex_);
    auto result = work(table_);
    if (!result) result = named(result.error());
    return result;
  }

 private:
  struct Decoded {
    Hash hash;
    std::shared_ptr<const Plane> plane;
  };

  template <class Blob>
  Result<Hash> put_if_new(const Blob& blob);
  Result<Record> record_in(StoredBlob blob, const Hash& hash) const;
  Result<std::shared_ptr<const Plane>> plane_in(const StoredBlob& blob, const Hash& hash) const;
  Error fails_checksum(std::string_view what, const Hash& hash) const;

  mutable std::mutex table_mutex_;
  mutable BlobTable table_;
  /// Of `read_many`, if that is under way.
  mutable std::optional<int> reads_;
  std::string name_;

  mutable Zstd zstd_;
  mutable std::mutex scratch_mutex_;
  /// Neighbouring windows read the same planes, so the last few are kept, by their hashes.
  mutable std::array<Decoded, 512> decoded_;
};

}  // namespace berm
