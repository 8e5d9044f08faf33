#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <berm/hash.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"
#include "store/database.hpp"

namespace berm {

/// The version of the file format that this library writes.
inline constexpr int format_version = 2;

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
  static Result<BlobTable> open(Result<Database> database);

  /// For its locks and its place. All statements about blobs go through the methods below.
  Database& database() { return database_; }

  /// With `writing`, no other program can save until the transaction ends.
  Result<void> begin(bool writing);
  Result<void> commit();
  void roll_back();

  /// Nothing before the first save.
  Result<std::optional<Hash>> root();
  /// The caller counts the links: that to the new root, and that to the old.
  Result<void> set_root(const Hash& hash);

  /// Former roots that nothing links to, and that were kept for their readers.
  Result<std::vector<Hash>> retired_roots();
  Result<void> set_retired(const Hash& root, bool is_retired);

  Result<bool> has(const Hash& hash);
  Result<std::optional<StoredBlob>> get(const Hash& hash);

  /// A row of `body`. Lower numbers tend to lie nearer the start of the file.
  using BodyId = std::int64_t;
  /// Adds a blob that is not there yet, with one link to it. Its own links are not counted.
  Result<BodyId> insert(const Hash& hash, const StoredBlob& blob);
  /// Counts more links to a blob, or fewer.
  Result<void> count_link(const Hash& hash, int change);
  /// Links that have been made and are not counted yet; none of the numbers is 0.
  using Uncounted = std::map<Hash, int>;
  /// If nothing links to a blob, deletes it, and so on down. A link that goes cancels an uncounted
  /// one to the same blob, whose row is then not touched. It gives the bodies of the records, which
  /// the caller must use again or drop.
  Result<std::vector<BodyId>> collect(const Hash& hash, Uncounted& uncounted);
  /// Deletes a blob, and leaves what it links to as it is.
  Result<void> erase(const Hash& hash);
  /// Moves a blob's body over one that `collect` gave.
  Result<void> move_body(const Hash& hash, BodyId from, BodyId to);
  Result<void> drop_body(BodyId body);

  struct Listed {
    Hash hash;
    std::int64_t links_to_it;
  };
  Result<std::vector<Listed>> list();
  /// How many links the records have to each blob.
  Result<std::map<Hash, std::int64_t>> tally_links();
  Result<std::int64_t> count();
  /// What SQLite finds wrong with its own pages and indexes.
  Result<std::vector<std::string>> structural_damage();

 private:
  explicit BlobTable(Database database) : database_(std::move(database)) {}

  Result<void> unlist(const Hash& hash);

  Database database_;
};

}  // namespace berm
