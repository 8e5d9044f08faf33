#pragma once

#include <optional>

#include <berm/file.hpp>

struct sqlite3_file;

namespace berm {

/// A host's bytes, as a file that SQLite can read and never locks.
struct SourceFile {
  /// Makes `file`, which has `file_bytes` of room, read from this. This must outlive it.
  void open_in(sqlite3_file& file);
  static const int file_bytes;

  ByteSource source;
  /// Why the last read that failed did.
  std::optional<Error> failure{};
};

}  // namespace berm
