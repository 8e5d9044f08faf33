#pragma once

#include <optional>
#include <string>
#include <vector>

#include <berm/hash.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"
#include "store/database.hpp"

namespace berm {

/// The version of the file format that this library writes.
inline constexpr int format_version = 1;

/// A blob as it lies in the file: compressed, and not yet verified.
struct StoredBlob {
  /// Nothing for a plane.
  std::optional<std::vector<Hash>> links;
  Bytes data;
};

/// The schema of a .berm file: blobs that count the links to them, and a root. All of Berm's SQL is
/// here. One thread at a time.
class BlobTable {
 public:
  /// `name` is as for Database::open.
  static Result<BlobTable> create(const std::string& name);
  static Result<BlobTable> open(const std::string& name);

  bool is_at(const std::filesystem::path& path) const { return database_.is_at(path); }

  /// With `writing`, no other program can save until the transaction ends.
  Result<void> begin(bool writing);
  Result<void> commit();
  void roll_back();

  /// Nothing before the first save.
  Result<std::optional<Hash>> root();
  /// Moves the root's link. The old root stays until it is released.
  Result<void> set_root(const Hash& hash);

  Result<bool> has(const Hash& hash);
  Result<std::optional<StoredBlob>> get(const Hash& hash);
  /// The blob is not there yet, and all that it links to are.
  Result<void> insert(const Hash& hash, const StoredBlob& blob);
  /// Is shown each blob with no links that is about to be deleted.
  using Rescue = std::function<Result<void>(const Hash& hash, const StoredBlob& leaf)>;
  /// Drops one link to a blob, and with the last link the blob itself, and so on down.
  Result<void> release(const Hash& hash, const Rescue& rescue);
  /// Deletes a blob that nothing links to, and leaves what it links to as it is.
  Result<void> erase(const Hash& hash);

  struct Listed {
    Hash hash;
    std::int64_t links_to_it;
  };
  Result<std::vector<Listed>> list();
  Result<std::int64_t> count();
  /// What SQLite finds wrong with its own pages and indexes.
  Result<std::vector<std::string>> structural_damage();

 private:
  explicit BlobTable(Database database) : database_(std::move(database)) {}

  Result<void> retain(const Hash& hash);

  Database database_;
};

}  // namespace berm
