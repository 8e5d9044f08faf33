#pragma once

#include <chrono>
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

#include <berm/file.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"
#include "store/raw_file.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace berm {

/// How long to wait for another program's save before giving up as busy.
inline constexpr std::chrono::seconds patience{15};

/// A snapshot has no way to try again, so its reads outwait even the longest save.
inline constexpr std::chrono::minutes snapshots_patience{10};

/// The error for a write to a file whose name no longer leads to it.
Error moved_away();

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
  /// For reading alone.
  static Result<Database> open(ByteSource source);

  /// Where it was opened, with links followed.
  std::filesystem::path path() const;
  /// Whether that no longer leads to the very file that it has open.
  bool has_moved() const;

  bool is_in_transaction() const;

  /// How long a statement waits for another program's lock. At first that is `patience`.
  void wait_up_to(std::chrono::milliseconds time);
  /// Within a transaction that writes: waits until no other program is reading, and keeps them all
  /// out until the transaction ends.
  Result<void> lock_out_readers();
  /// Runs `work` in a transaction that reads. If that goes on for long while another program wants
  /// to save, it is stopped, and fails as busy.
  Result<void> read_until_in_the_way(const std::function<Result<void>()>& work);

  /// Writes out the pages of a temporary database that are changed in memory alone.
  Result<void> flush();

  /// As a file would have it.
  Result<Bytes> to_bytes();

  /// Runs statements that take no values.
  Result<void> script(const char* sql);

  /// Runs one statement and gives each row to `take`. `sql` is a literal: it is prepared once, and
  /// known again by its address.
  Result<void> run(const char* sql, std::initializer_list<Value> values = {},
                   const std::function<void(const Row&)>& take = {});

  /// The first column of the last row; nothing if there is none.
  Result<std::optional<std::int64_t>> integer(const char* sql,
                                              std::initializer_list<Value> values = {});

  /// Of the last statement that wrote.
  std::int64_t last_row() const;

 private:
  struct System;
  struct Close {
    void operator()(System* system) const;
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  static Result<Database> connect(const std::string& name, std::optional<ByteSource> source);
  Error last_error() const;
  sqlite3_file& file() const;

  std::unique_ptr<System, Close> system_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace berm
