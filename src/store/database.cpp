#include "store/database.hpp"

#include <system_error>
#include <utility>

#include <sqlite3.h>

#include "base/paths.hpp"
#include "base/try.hpp"
#include "store/raw_file.hpp"
#include "store/source_file.hpp"

namespace berm {
namespace {

using Clock = std::chrono::steady_clock;

Error busy() {
  return fail(ErrorCode::busy, "another program is using the file; try again when it has finished");
}

void bind(sqlite3_stmt* statement, int index, const Database::Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    sqlite3_bind_int64(statement, index, *number);
  } else if (const auto* blob = std::get_if<Database::Blob>(&value)) {
    // A null pointer would bind NULL, where an empty blob is meant.
    sqlite3_bind_blob64(statement, index,
                        blob->empty() ? "" : static_cast<const void*>(blob->data()), blob->size(),
                        nullptr);
  } else {
    sqlite3_bind_null(statement, index);
  }
}

}  // namespace

/// SQLite's layer over the operating system, for one connection, with one change. SQLite finds a
/// file's journal by name. Once the file has been replaced, the journal of that name is the new
/// file's, and SQLite would play it back into the old one and delete it, to the harm of both.
struct Database::System : sqlite3_vfs {
  System() : sqlite3_vfs(*sqlite3_vfs_find(nullptr)), usual_access(xAccess) {
    zName = name.c_str();
    xAccess = [](sqlite3_vfs* base, const char* path, int flags, int* exists) {
      const System& self = *static_cast<System*>(base);
      const int status = self.usual_access(base, path, flags, exists);
      if (*exists != 0 && self.file != nullptr && berm::has_moved(*self.file)) *exists = 0;
      return status;
    };
  }

  /// Has the database read from a host's bytes. It needs no other file.
  void read_from(ByteSource bytes) {
    source = {std::move(bytes)};
    szOsFile = std::max(szOsFile, SourceFile::file_bytes);
    xFullPathname = [](sqlite3_vfs*, const char* path, int size, char* full) {
      sqlite3_snprintf(size, full, "%s", path);
      return SQLITE_OK;
    };
    xOpen = [](sqlite3_vfs* base, const char*, sqlite3_file* opened, int flags, int*) {
      if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
      static_cast<System*>(base)->source.open_in(*opened);
      return SQLITE_OK;
    };
  }

  SourceFile source;
  std::string name = fmt::format("berm-{}", static_cast<void*>(this));
  decltype(xAccess) usual_access;
  sqlite3_file* file = nullptr;
};

bool Database::Row::is_null(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Database::Row::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

Database::Blob Database::Row::blob(int column) const {
  const auto* data = static_cast<const std::byte*>(sqlite3_column_blob(statement_, column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Close::operator()(System* system) const { delete system; }
void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Result<Database> Database::open(const std::string& name) { return connect(name, std::nullopt); }

Result<Database> Database::open(ByteSource source) { return connect("source", std::move(source)); }

Result<Database> Database::connect(const std::string& name, std::optional<ByteSource> source) {
  Database database;
  database.system_.reset(new System);
  System& system = *database.system_;
  const int access = source ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  if (source) system.read_from(std::move(*source));
  sqlite3* connection = nullptr;
  sqlite3_vfs_register(&system, 0);
  const int status =
      sqlite3_open_v2(name.c_str(), &connection, access | SQLITE_OPEN_NOMUTEX, system.zName);
  sqlite3_vfs_unregister(&system);
  database.connection_.reset(connection);
  if (status != SQLITE_OK) return database.last_error();
  system.file = &database.file();
  database.wait_up_to(patience);
  // A world may come from anyone: its schema gets no say in what runs.
  for (const int option : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
                           SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(connection, option, 0, nullptr);
  }
  return database;
}

sqlite3_file& Database::file() const {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&file));
  return *file;
}

std::filesystem::path Database::path() const {
  return path_from_utf8(sqlite3_db_filename(connection_.get(), "main"));
}

bool Database::has_moved() const { return berm::has_moved(file()); }

bool Database::is_in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

void Database::wait_up_to(std::chrono::milliseconds time) {
  sqlite3_busy_timeout(connection_.get(), static_cast<int>(time.count()));
}

Result<void> Database::lock_out_readers() {
  // A failed try keeps new readers out, so it waits only for those that have begun.
  for (const auto deadline = Clock::now() + patience; Clock::now() < deadline; sqlite3_sleep(1)) {
    const int status = file().pMethods->xLock(&file(), SQLITE_LOCK_EXCLUSIVE);
    if (status == SQLITE_OK) return {};
    if (status != SQLITE_BUSY) return fail(ErrorCode::io, "the file cannot be locked");
  }
  return busy();
}

Result<void> Database::read_until_in_the_way(const std::function<Result<void>()>& work) {
  struct Watch {
    sqlite3_file& file;
    Clock::time_point from = Clock::now() + std::chrono::milliseconds(200);
  } watch{file()};
  const auto is_in_the_way = [](void* data) {
    const Watch& own = *static_cast<Watch*>(data);
    return Clock::now() >= own.from && is_locked(own.file) ? 1 : 0;
  };
  BERM_TRY(script("BEGIN"));
  sqlite3_progress_handler(connection_.get(), 10'000, is_in_the_way, &watch);
  Result<void> done = work();
  sqlite3_progress_handler(connection_.get(), 0, nullptr, nullptr);
  static_cast<void>(script("ROLLBACK"));
  return done;
}

Result<void> Database::flush() {
  // SQLite flushes only within a transaction that writes.
  BERM_TRY(script("BEGIN IMMEDIATE"));
  const int status = sqlite3_db_cacheflush(connection_.get());
  BERM_TRY(script("COMMIT"));
  if (status == SQLITE_OK) return {};
  return fail(status == SQLITE_FULL ? ErrorCode::disk_full : ErrorCode::io, "cannot be written: {}",
              sqlite3_errstr(status));
}

Result<Bytes> Database::to_bytes() {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> copy(
      sqlite3_serialize(connection_.get(), "main", &size, 0), sqlite3_free);
  if (!copy) {
    return fail(ErrorCode::limit,
                "the world takes {} bytes, which is too many for memory; save it to a file", size);
  }
  const auto bytes = std::as_bytes(std::span(copy.get(), static_cast<std::size_t>(size)));
  return Bytes(bytes.begin(), bytes.end());
}

Result<void> Database::script(const char* sql) {
  if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
    return last_error();
  return {};
}

Result<void> Database::run(const char* sql, std::initializer_list<Value> values,
                           const std::function<void(const Row&)>& take) {
  auto& prepared = statements_[sql];
  if (!prepared) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr) != SQLITE_OK)
      return last_error();
    prepared.reset(statement);
  }
  sqlite3_stmt* statement = prepared.get();
  int index = 0;
  for (const Value& value : values) bind(statement, ++index, value);
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    if (take) take(Row(statement));
  }
  Result<void> result;
  if (status != SQLITE_DONE) result = last_error();
  sqlite3_reset(statement);
  return result;
}

Result<std::optional<std::int64_t>> Database::integer(const char* sql,
                                                      std::initializer_list<Value> values) {
  std::optional<std::int64_t> found;
  BERM_TRY(run(sql, values, [&](const Row& row) { found = row.integer(0); }));
  return found;
}

std::int64_t Database::last_row() const { return sqlite3_last_insert_rowid(connection_.get()); }

Error moved_away() {
  return fail(
      ErrorCode::conflict,
      "the file has been moved or replaced since it was opened here; save under a new name");
}

Error Database::last_error() const {
  if (const std::optional<Error> failure = std::exchange(system_->source.failure, std::nullopt))
    return fail(ErrorCode::io, "cannot be read: {}", failure->message);
  const char* detail = sqlite3_errmsg(connection_.get());
  const std::error_code cause(sqlite3_system_errno(connection_.get()), std::system_category());
  switch (sqlite3_errcode(connection_.get())) {
    case SQLITE_NOTADB:
      return fail("is not a Berm world; make one with `berm new` or `berm import`");
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:  // Berm's own statements are sound, so the schema is not.
      return fail(ErrorCode::damaged, "the file is damaged or cut short ({})", detail);
    case SQLITE_BUSY:
    case SQLITE_INTERRUPT:
      return busy();
    case SQLITE_FULL:
      return fail(ErrorCode::disk_full, "the disk is full");
    case SQLITE_READONLY:
      if (has_moved()) return moved_away();
      return fail(ErrorCode::io, "the file or its folder is read-only");
    case SQLITE_CANTOPEN:
      return fail(ErrorCode::io, "the file cannot be opened: {}", cause.message());
    default:
      if (cause == std::errc::no_space_on_device || cause == std::errc::file_too_large)
        return fail(ErrorCode::disk_full, "the disk is full, or the file is as large as it may be");
      return fail(ErrorCode::io, "the file cannot be read or written ({})", detail);
  }
}

}  // namespace berm
