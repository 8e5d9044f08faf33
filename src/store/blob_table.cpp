#include "store/blob_table.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// "Berm" in ASCII.
constexpr std::int64_t application_id = 0x4265726D;

// Small pages waste less beside tiles of a few kilobytes. Bodies are kept apart, since SQLite
// rewrites all of a row to change its count.
constexpr const char* schema = R"sql(
  PRAGMA page_size = 1024;
  BEGIN;
  PRAGMA application_id = {};
  PRAGMA user_version = {};
  CREATE TABLE blob (hash BLOB PRIMARY KEY, refs INTEGER NOT NULL, body INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE body (id INTEGER PRIMARY KEY, links BLOB, data BLOB NOT NULL);
  CREATE TABLE root (id INTEGER PRIMARY KEY CHECK (id = 1), hash BLOB NOT NULL);
  COMMIT;
)sql";

Database::Blob bytes_of(const Hash& hash) { return std::as_bytes(std::span(&hash, 1)); }

Hash hash_in(Database::Blob bytes) { return ByteReader(bytes).get<Hash>(); }

/// From the columns `links, data`.
StoredBlob blob_in(const Database::Row& row) {
  const Database::Blob data = row.blob(1);
  StoredBlob blob{.data = Bytes(data.begin(), data.end())};
  if (!row.is_null(0)) blob.links = hashes_in(row.blob(0));
  return blob;
}

}  // namespace

Result<BlobTable> BlobTable::create(const std::string& name) {
  Result<Database> database = Database::open(name);
  BERM_TRY(database);
  // Nobody can see a new database before it is complete, so it needs no journal on disk.
  BERM_TRY(database->script("PRAGMA journal_mode = MEMORY"));
  BERM_TRY(database->script(fmt::format(schema, application_id, format_version).c_str()));
  return BlobTable(std::move(*database));
}

Result<BlobTable> BlobTable::open(const std::string& name) {
  Result<Database> database = Database::open(name);
  BERM_TRY(database);
  const auto application = database->integer("PRAGMA application_id");
  BERM_TRY(application);
  if (*application != application_id)
    return fail("is not a Berm world; make one with `berm new` or `berm import`");
  const auto version = database->integer("PRAGMA user_version");
  BERM_TRY(version);
  if (*version != format_version) {
    return fail(ErrorCode::newer_version,
                "has format version {}, and this Berm reads version {}; use a newer Berm",
                version->value_or(0), format_version);
  }
  BERM_TRY(database->script("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF"));
  return BlobTable(std::move(*database));
}

Result<void> BlobTable::begin(bool writing) {
  return database_.script(writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

Result<void> BlobTable::commit() { return database_.script("COMMIT"); }

void BlobTable::roll_back() {
  // It fails only where SQLite has rolled back by itself.
  static_cast<void>(database_.script("ROLLBACK"));
}

Result<std::optional<Hash>> BlobTable::root() {
  std::optional<Hash> root;
  BERM_TRY(database_.run("SELECT hash FROM root", {},
                         [&](const Database::Row& row) { root = hash_in(row.blob(0)); }));
  return root;
}

Result<void> BlobTable::set_root(const Hash& hash) {
  BERM_TRY(retain(hash));
  return database_.run("INSERT OR REPLACE INTO root VALUES (1, ?)", {bytes_of(hash)});
}

Result<bool> BlobTable::has(const Hash& hash) {
  const auto found = database_.integer("SELECT 1 FROM blob WHERE hash = ?", {bytes_of(hash)});
  BERM_TRY(found);
  return found->has_value();
}

Result<std::optional<StoredBlob>> BlobTable::get(const Hash& hash) {
  std::optional<StoredBlob> blob;
  const auto take = [&](const Database::Row& row) { blob = blob_in(row); };
  BERM_TRY(database_.run("SELECT links, data FROM blob JOIN body ON id = body WHERE hash = ?",
                         {bytes_of(hash)}, take));
  return blob;
}

Result<void> BlobTable::insert(const Hash& hash, const StoredBlob& blob) {
  Database::Value links = nullptr;
  if (blob.links) {
    links = std::as_bytes(std::span(*blob.links));
    for (const Hash& link : *blob.links) {
      BERM_TRY(retain(link));
    }
  }
  BERM_TRY(database_.run("INSERT INTO body VALUES (NULL, ?, ?)", {links, blob.data}));
  return database_.run("INSERT INTO blob VALUES (?, 0, last_insert_rowid())", {bytes_of(hash)});
}

Result<void> BlobTable::retain(const Hash& hash) {
  return database_.run("UPDATE blob SET refs = refs + 1 WHERE hash = ?", {bytes_of(hash)});
}

Result<void> BlobTable::release(const Hash& hash, const Rescue& rescue) {
  for (std::vector<Hash> dropped{hash}; !dropped.empty();) {
    const Hash next = dropped.back();
    dropped.pop_back();
    const auto refs = database_.integer(
        "UPDATE blob SET refs = refs - 1 WHERE hash = ? RETURNING refs", {bytes_of(next)});
    BERM_TRY(refs);
    if (*refs != 0) continue;
    const auto found = get(next);
    BERM_TRY(found);
    const std::optional<StoredBlob>& deleted = *found;
    BERM_TRY(erase(next));
    if (!deleted) continue;
    if (deleted->links && !deleted->links->empty()) {
      std::ranges::copy(*deleted->links, std::back_inserter(dropped));
    } else if (rescue) {
      BERM_TRY(rescue(next, *deleted));
    }
  }
  return {};
}

Result<void> BlobTable::erase(const Hash& hash) {
  BERM_TRY(database_.run("DELETE FROM body WHERE id = (SELECT body FROM blob WHERE hash = ?)",
                         {bytes_of(hash)}));
  return database_.run("DELETE FROM blob WHERE hash = ?", {bytes_of(hash)});
}

Result<std::vector<BlobTable::Listed>> BlobTable::list() {
  std::vector<Listed> blobs;
  const auto take = [&](const Database::Row& row) {
    blobs.push_back({hash_in(row.blob(0)), row.integer(1)});
  };
  BERM_TRY(database_.run("SELECT hash, refs FROM blob", {}, take));
  return blobs;
}

Result<std::int64_t> BlobTable::count() {
  const auto blobs = database_.integer("SELECT count(*) FROM blob");
  BERM_TRY(blobs);
  return blobs->value_or(0);
}

Result<std::vector<std::string>> BlobTable::structural_damage() {
  std::vector<std::string> lines;
  const auto take = [&](const Database::Row& row) {
    std::string line(reinterpret_cast<const char*>(row.blob(0).data()), row.blob(0).size());
    std::ranges::replace(line, '\n', ' ');
    if (line != "ok") lines.push_back(std::move(line));
  };
  BERM_TRY(database_.run("PRAGMA integrity_check(10)", {}, take));
  return lines;
}

}  // namespace berm
