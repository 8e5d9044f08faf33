#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>

#include <berm/result.hpp>

struct sqlite3;
struct sqlite3_stmt;

namespace berm {

/// Whether a file starts as SQLite's do.
bool is_database(const std::filesystem::path& file);

/// A connection to SQLite that reports failures in a user's words. One thread at a time.
class Database {
 public:
  using Blob = std::span<const std::byte>;
  using Value = std::variant<std::nullptr_t, std::int64_t, Blob>;

  /// The row that a query stands on.
  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    bool is_null(int column) const;
    std::int64_t integer(int column) const;
    /// Valid until the next row.
    Blob blob(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  /// `name` is a file that exists, ":memory:", or empty for a database that spills to a temporary
  /// file. A file that cannot be written opens for reading.
  static Result<Database> open(const std::string& name);

  /// Whether a path leads to the very file that it has open.
  bool is_at(const std::filesystem::path& path) const;

  /// Runs statements that take no values.
  Result<void> script(const char* sql);

  /// Runs one statement and gives each row to `take`. `sql` is a literal: it is prepared once, and
  /// known again by its address.
  Result<void> run(const char* sql, std::initializer_list<Value> values = {},
                   const std::function<void(const Row&)>& take = {});

  /// The first column of the last row; nothing if there is none.
  Result<std::optional<std::int64_t>> integer(const char* sql,
                                              std::initializer_list<Value> values = {});

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  Error last_error() const;

  std::unique_ptr<sqlite3, Close> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace berm
