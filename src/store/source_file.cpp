#include "store/source_file.hpp"

#include <algorithm>

#include <sqlite3.h>

namespace berm {
namespace {

struct OpenSource : sqlite3_file {
  SourceFile* owner;
};

SourceFile& owner_of(sqlite3_file* file) { return *static_cast<OpenSource*>(file)->owner; }

int read_source(sqlite3_file* file, void* buffer, int size, sqlite3_int64 offset) {
  SourceFile& owner = owner_of(file);
  const std::span out(static_cast<std::byte*>(buffer), size);
  const auto start = std::min<std::uint64_t>(offset, owner.source.size);
  const auto count =
      static_cast<std::size_t>(std::min<std::uint64_t>(out.size(), owner.source.size - start));
  if (const Result<void> read =
          count > 0 ? owner.source.read(start, out.first(count)) : Result<void>();
      !read) {
    owner.failure = read.error();
    return SQLITE_IOERR_READ;
  }
  std::ranges::fill(out.subspan(count), std::byte());
  return count < out.size() ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

constexpr sqlite3_io_methods source_methods{
    .iVersion = 1,
    .xClose = [](sqlite3_file*) { return SQLITE_OK; },
    .xRead = read_source,
    .xWrite = [](sqlite3_file*, const void*, int, sqlite3_int64) { return SQLITE_READONLY; },
    .xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_READONLY; },
    .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xFileSize =
        [](sqlite3_file* file, sqlite3_int64* size) {
          *size = static_cast<sqlite3_int64>(owner_of(file).source.size);
          return SQLITE_OK;
        },
    .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xCheckReservedLock = [](sqlite3_file*, int* is_locked) { return *is_locked = SQLITE_OK; },
    .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
    .xSectorSize = [](sqlite3_file*) { return 0; },
    .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_IMMUTABLE; }};

}  // namespace

const int SourceFile::file_bytes = sizeof(OpenSource);

void SourceFile::open_in(sqlite3_file& file) {
  file.pMethods = &source_methods;
  static_cast<OpenSource&>(file).owner = this;
}

}  // namespace berm
