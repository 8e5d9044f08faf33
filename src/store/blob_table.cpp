#include "store/blob_table.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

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

Result<BlobTable> BlobTable::open(Result<Database> database) {
  BERM_TRY(database);
  const auto application = database->integer("PRAGMA application_id");
  BERM_TRY(application);
  if (*application != application_id)
    return fail("is not a Berm world; make one with `berm new` or `berm import`");
  const auto version = database->integer("PRAGMA user_version");
  BERM_TRY(version);
  if (*version < 1 || *version > format_version) {
    return fail(ErrorCode::newer_version,
                "has format version {}, and this Berm reads versions 1 to {}; use a newer Berm",
                version->value_or(0), format_version);
  }
  // Other programs can read until a save's pages spill from memory, so that is put off to 32 MiB.
  BERM_TRY(database->script(
      "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF; PRAGMA cache_spill = -32768"));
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
  // The tables are the same in both formats, and the new root is of the present one.
  const auto version = database_.integer("PRAGMA user_version");
  BERM_TRY(version);
  if (*version != format_version)
    BERM_TRY(database_.script(fmt::format("PRAGMA user_version = {}", format_version).c_str()));
  return database_.run("INSERT OR REPLACE INTO root VALUES (1, ?)", {bytes_of(hash)});
}

Result<std::vector<Hash>> BlobTable::retired_roots() {
  std::vector<Hash> roots;
  const auto has_table = database_.integer("SELECT 1 FROM sqlite_master WHERE name = 'retired'");
  BERM_TRY(has_table);
  if (!*has_table) return roots;
  BERM_TRY(database_.run("SELECT hash FROM retired", {},
                         [&](const Database::Row& row) { roots.push_back(hash_in(row.blob(0))); }));
  return roots;
}

Result<void> BlobTable::set_retired(const Hash& root, bool is_retired) {
  if (!is_retired) return database_.run("DELETE FROM retired WHERE hash = ?", {bytes_of(root)});
  BERM_TRY(
      database_.script("CREATE TABLE IF NOT EXISTS retired (hash BLOB PRIMARY KEY) WITHOUT ROWID"));
  return database_.run("INSERT OR IGNORE INTO retired VALUES (?)", {bytes_of(root)});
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

Result<BlobTable::BodyId> BlobTable::insert(const Hash& hash, const StoredBlob& blob) {
  Database::Value links = nullptr;
  if (blob.links) links = std::as_bytes(std::span(*blob.links));
  BERM_TRY(database_.run("INSERT INTO body VALUES (NULL, ?, ?)", {links, blob.data}));
  const BodyId body = database_.last_row();
  BERM_TRY(database_.run("INSERT INTO blob VALUES (?, 1, ?)", {bytes_of(hash), body}));
  return body;
}

Result<void> BlobTable::count_link(const Hash& hash, int change) {
  return database_.run("UPDATE blob SET refs = refs + ? WHERE hash = ?",
                       {std::int64_t{change}, bytes_of(hash)});
}

Result<std::vector<BlobTable::BodyId>> BlobTable::collect(const Hash& hash, Uncounted& uncounted) {
  std::vector<BodyId> freed;
  for (std::vector<Hash> doubtful{hash}; !doubtful.empty();) {
    const Hash next = doubtful.back();
    doubtful.pop_back();
    if (uncounted.contains(next)) continue;
    std::optional<std::vector<Hash>> links;
    bool is_record = false;
    const auto take = [&](const Database::Row& row) {
      links = hashes_in(row.blob(0));
      is_record = !row.is_null(0);
      if (is_record) freed.push_back(row.integer(1));
    };
    BERM_TRY(database_.run(
        "SELECT links, id FROM blob JOIN body ON id = body WHERE hash = ? AND refs = 0",
        {bytes_of(next)}, take));
    if (!links) continue;
    BERM_TRY(is_record ? unlist(next) : erase(next));
    for (const Hash& link : *links) {
      if (const auto made = uncounted.find(link); made != uncounted.end()) {
        if (--made->second == 0) uncounted.erase(made);
        continue;
      }
      BERM_TRY(count_link(link, -1));
      doubtful.push_back(link);
    }
  }
  return freed;
}

Result<void> BlobTable::move_body(const Hash& hash, BodyId from, BodyId to) {
  // Writing over a row mostly touches its own page, where deleting one rebalances its neighbours.
  BERM_TRY(database_.run(
      "UPDATE body SET (links, data) = (SELECT links, data FROM body WHERE id = ?) WHERE id = ?",
      {from, to}));
  BERM_TRY(drop_body(from));
  return database_.run("UPDATE blob SET body = ? WHERE hash = ?", {to, bytes_of(hash)});
}

Result<void> BlobTable::drop_body(BodyId body) {
  return database_.run("DELETE FROM body WHERE id = ?", {body});
}

Result<void> BlobTable::unlist(const Hash& hash) {
  return database_.run("DELETE FROM blob WHERE hash = ?", {bytes_of(hash)});
}

Result<void> BlobTable::erase(const Hash& hash) {
  BERM_TRY(database_.run("DELETE FROM body WHERE id = (SELECT body FROM blob WHERE hash = ?)",
                         {bytes_of(hash)}));
  return unlist(hash);
}

Result<std::vector<BlobTable::Listed>> BlobTable::list() {
  std::vector<Listed> blobs;
  const auto take = [&](const Database::Row& row) {
    blobs.push_back({hash_in(row.blob(0)), row.integer(1)});
  };
  BERM_TRY(database_.run("SELECT hash, refs FROM blob JOIN body ON id = body", {}, take));
  return blobs;
}

Result<std::map<Hash, std::int64_t>> BlobTable::tally_links() {
  std::map<Hash, std::int64_t> links_to;
  const auto take = [&](const Database::Row& row) {
    for (const Hash& link : hashes_in(row.blob(0))) ++links_to[link];
  };
  BERM_TRY(database_.run("SELECT links FROM blob JOIN body ON id = body", {}, take));
  return links_to;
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
