#include "editor/writer_lock.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

namespace berm::editor {

Result<WriterLock> WriterLock::take(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  WriterLock lock(open(file.c_str(), O_RDWR | O_CLOEXEC));  // NOLINT(*-vararg)
  const std::error_code failure(lock.descriptor_ < 0 ? errno : 0, std::generic_category());
  std::error_code ignored;
  // The superuser may open any file, but should not be the one to change a protected one.
  constexpr fs::perms writing =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (failure == std::errc::permission_denied || failure == std::errc::read_only_file_system ||
      (fs::status(file, ignored).permissions() & writing) == fs::perms::none) {
    return Error{fmt::format(
        "{}: is read-only, and the editor saves every edit; make it writable, or edit a copy",
        file.string())};
  }
  if (failure)
    return Error{fmt::format("{}: cannot be opened: {}", file.string(), failure.message())};
  // A save puts a journal beside the file.
  if (access(fs::absolute(file, ignored).parent_path().c_str(), W_OK) != 0) {
    return Error{
        fmt::format("{}: its folder is read-only, so it could not be saved; edit a copy elsewhere",
                    file.string())};
  }
  if (flock(lock.descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return Error{fmt::format("{}: another editor has it open; close that one, or edit a copy",
                             file.string())};
  }
  return lock;
}

WriterLock::~WriterLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace berm::editor
