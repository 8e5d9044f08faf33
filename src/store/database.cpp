#include "store/database.hpp"

#include <fstream>
#include <iomanip>

#include <sqlite3.h>

#include "base/try.hpp"

namespace berm {
namespace {

/// How long to wait for another program's save.
constexpr int patience_ms = 15'000;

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

bool is_database(const std::filesystem::path& file) {
  std::string first_word;
  std::ifstream(file, std::ios::binary) >> std::setw(7) >> first_word;
  return first_word == "SQLite";
}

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

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Result<Database> Database::open(const std::string& name) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  Database database;
  database.connection_.reset(connection);
  if (status != SQLITE_OK) return database.last_error();
  sqlite3_busy_timeout(connection, patience_ms);
  // A world may come from anyone: its schema gets no say in what runs.
  for (const int option : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
                           SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(connection, option, 0, nullptr);
  }
  return database;
}

bool Database::is_at(const std::filesystem::path& path) const {
  int has_moved = 1;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  std::error_code missing;
  return has_moved == 0 &&
         std::filesystem::equivalent(sqlite3_db_filename(connection_.get(), "main"), path, missing);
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

Error Database::last_error() const {
  const char* detail = sqlite3_errmsg(connection_.get());
  switch (sqlite3_errcode(connection_.get())) {
    case SQLITE_NOTADB:
      return fail("is not a Berm world; make one with `berm new` or `berm import`");
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:  // Berm's own statements are sound, so the schema is not.
      return fail(ErrorCode::damaged, "the file is damaged or cut short ({})", detail);
    case SQLITE_BUSY:
      return fail(ErrorCode::busy,
                  "another program is writing the file; try again when it has finished");
    case SQLITE_FULL:
      return fail(ErrorCode::disk_full, "the disk is full");
    case SQLITE_READONLY:
      return fail(ErrorCode::io, "the file is read-only, or has been moved or replaced");
    default:
      return fail(ErrorCode::io, "the file cannot be read or written ({})", detail);
  }
}

}  // namespace berm
