#include "store/raw_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>

#include <sqlite3.h>

#include "base/paths.hpp"
#include "base/try.hpp"

namespace berm {

namespace fs = std::filesystem;

void RawFile::Close::operator()(sqlite3_file* file) const {
  if (file->pMethods != nullptr) file->pMethods->xClose(file);
  sqlite3_free(file);
  sqlite3_free_filename(const_cast<char*>(name));
}

Result<RawFile> RawFile::open(const fs::path& path, Access access) {
  const int flags = (access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
                    (access == Access::create ? SQLITE_OPEN_CREATE | SQLITE_OPEN_EXCLUSIVE : 0);
  sqlite3_vfs* const system = sqlite3_vfs_find(nullptr);
  // SQLite opens no links.
  std::error_code unresolved;
  const fs::path target = fs::weakly_canonical(path, unresolved);
  const char* name =
      sqlite3_create_filename(sqlite_name(unresolved ? path : target).c_str(), "", "", 0, nullptr);
  void* memory = sqlite3_malloc(system->szOsFile);
  if (name == nullptr || memory == nullptr) std::abort();
  std::memset(memory, 0, system->szOsFile);
  std::unique_ptr<sqlite3_file, Close> file(static_cast<sqlite3_file*>(memory), {name});
  int granted = 0;
  if (system->xOpen(system, name, file.get(), flags | SQLITE_OPEN_MAIN_DB, &granted) == SQLITE_OK)
    return RawFile(std::move(file));
  return fail(ErrorCode::io, "{}: cannot be read: {}", utf8_of(path),
              std::system_category().message(system->xGetLastError(system, 0, nullptr)));
}

std::int64_t RawFile::size() const {
  sqlite3_int64 size = 0;
  file_->pMethods->xFileSize(file_.get(), &size);
  return size;
}

std::string RawFile::read(std::int64_t offset, std::int64_t count) const {
  // SQLite reads no more than its largest page at once.
  constexpr std::int64_t most = 65536;
  count = std::clamp<std::int64_t>(size() - offset, 0, count);
  std::string bytes(static_cast<std::size_t>(count), '\0');
  for (std::int64_t done = 0; done < count; done += most) {
    const auto part = static_cast<int>(std::min(most, count - done));
    if (file_->pMethods->xRead(file_.get(), bytes.data() + done, part, offset + done) != SQLITE_OK)
      return {};
  }
  return bytes;
}

bool RawFile::try_lock() {
  return file_->pMethods->xLock(file_.get(), SQLITE_LOCK_SHARED) == SQLITE_OK &&
         file_->pMethods->xLock(file_.get(), SQLITE_LOCK_RESERVED) == SQLITE_OK;
}

bool RawFile::is_locked() const { return berm::is_locked(*file_); }
bool RawFile::has_moved() const { return berm::has_moved(*file_); }

bool is_locked(sqlite3_file& file) {
  int is_reserved = 0;
  return file.pMethods->xCheckReservedLock(&file, &is_reserved) != SQLITE_OK || is_reserved != 0;
}

bool has_moved(sqlite3_file& file) {
  int moved = 0;
  if (file.pMethods != nullptr) file.pMethods->xFileControl(&file, SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

std::string sqlite_name(const fs::path& path) {
  // SQLite gives a meaning to some relative names, such as ":memory:" and "file:...".
  return utf8_of(path.is_absolute() ? path : "." / path);
}

bool is_world(const fs::path& path) {
  constexpr int place_of_id = 68;
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  const Result<RawFile> file = RawFile::open(path);
  return file && file->read(0, 6) == "SQLite" && file->read(place_of_id, 4) == "Berm";
}

Result<void> require_file(const fs::path& path) {
  std::error_code code;
  if (!fs::exists(path, code)) return fail(ErrorCode::not_found, "{}: no such file", utf8_of(path));
  if (fs::is_directory(path, code)) return fail("{}: is a folder, not a file", utf8_of(path));
  if (fs::file_size(path, code) == 0) return fail("{}: the file is empty", utf8_of(path));
  return {};
}

Result<void> require_input_file(const fs::path& path) {
  BERM_TRY(require_file(path));
  // A pipe can be opened only once.
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
  if (is_world(path))
    return fail("{}: is a world, where another kind of file is needed", utf8_of(path));
  return std::ifstream(path) ? Result<void>()
                             : fail(ErrorCode::io, "{}: cannot be read: {}", utf8_of(path),
                                    std::generic_category().message(errno));
}

}  // namespace berm
