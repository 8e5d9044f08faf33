#include "editor/writer_lock.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace berm::editor {

namespace fs = std::filesystem;

namespace {

Result<void> require_writable(const fs::path& file) {
  std::error_code ignored;
  // The superuser may open any file, but should not be the one to change a protected one.
  constexpr fs::perms writing =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (access(file.c_str(), W_OK) != 0 ||
      (fs::status(file, ignored).permissions() & writing) == fs::perms::none) {
    return Error{
        fmt::format(
            "{}: is read-only, and the editor saves every edit; make it writable, or edit a copy",
            file.string()),
        ErrorCode::io};
  }
  // A save puts a journal beside the file.
  if (access(fs::weakly_canonical(file, ignored).parent_path().c_str(), W_OK) == 0) return {};
  return Error{
      fmt::format("{}: its folder is read-only, so it could not be saved; edit a copy elsewhere",
                  file.string()),
      ErrorCode::io};
}

}  // namespace

Result<WriterLock> WriterLock::take(const fs::path& file) {
  if (const Result<void> writable = require_writable(file); !writable) return writable.error();
  std::error_code ignored;
  fs::path path = fs::weakly_canonical(file, ignored);
  path.replace_filename("." + path.filename().string() + "-editor");
  for (;;) {
    WriterLock lock(open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666));  // NOLINT(*-vararg)
    if (lock.descriptor_ < 0) {
      return Error{fmt::format("{}: cannot be made: {}", path.string(),
                               std::generic_category().message(errno)),
                   ErrorCode::io};
    }
    if (flock(lock.descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      return Error{fmt::format("{}: another editor has it open; close that one, or edit a copy",
                               file.string()),
                   ErrorCode::busy};
    }
    // An editor that was just closing may have removed the file that is now locked.
    if (struct stat status{}; fstat(lock.descriptor_, &status) == 0 && status.st_nlink == 0)
      continue;
    lock.path_ = path;
    return lock;
  }
}

WriterLock::~WriterLock() {
  if (descriptor_ < 0) return;
  if (!path_.empty()) unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace berm::editor
