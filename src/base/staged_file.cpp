#include "base/staged_file.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#endif

#include "base/paths.hpp"
#include "base/try.hpp"

namespace berm {

namespace fs = std::filesystem;

namespace {

/// Null, with errno set, if there is a file of that name.
std::FILE* open_new(const fs::path& path) {
#ifdef _WIN32
  const int file = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_NOINHERIT, _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
#else
  return std::fopen(path.c_str(), "wbx");
#endif
}

void copy_permissions(const fs::path& from, const fs::path& to, fs::perms more = fs::perms::none) {
  std::error_code missing;
  const fs::perms permissions = fs::status(from, missing).permissions();
  if (!missing) fs::permissions(to, permissions | more, missing);
}

}  // namespace

Result<StagedFile> StagedFile::create(const fs::path& destination) {
  std::error_code code;
  // Follow a link, so that the file it names is replaced and the link stays.
  fs::path target = fs::is_symlink(destination, code) ? fs::canonical(destination, code) : "";
  if (target.empty()) target = destination;
  if (fs::exists(target, code) && !fs::is_regular_file(target, code)) {
    return fail("{}: is a folder or a device; name a file", utf8_of(destination));
  }
  for (int attempt = 0; attempt < 1000; ++attempt) {
    fs::path path = target;
    path += fmt::format(".{}.part", attempt);
    if (std::FILE* file = open_new(path)) {
      // What replaces a private file is private from its first byte.
      copy_permissions(target, path, fs::perms::owner_read | fs::perms::owner_write);
      return StagedFile(std::move(path), std::move(target), file);
    }
    if (errno != EEXIST) break;
  }
  return cannot_write(destination);
}

StagedFile::StagedFile(fs::path path, fs::path destination, std::FILE* file)
    : path_(std::move(path)), destination_(std::move(destination)), file_(file) {}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : path_(std::exchange(other.path_, {})),
      destination_(std::move(other.destination_)),
      file_(std::exchange(other.file_, nullptr)) {}

void StagedFile::close() {
  if (file_ != nullptr) static_cast<void>(std::fclose(std::exchange(file_, nullptr)));
}

StagedFile::~StagedFile() {
  close();
  std::error_code ignored;
  if (!path_.empty()) fs::remove(path_, ignored);
}

Result<void> StagedFile::write(std::string_view content) const {
  std::ofstream out(path_, std::ios::binary);
  out.write(content.data(), static_cast<std::streamsize>(content.size()));
  out.close();
  if (!out) return cannot_write(destination_);
  return {};
}

Result<void> StagedFile::commit() {
  close();
  // Windows would neither replace a read-only file, nor remove this one if it were.
  copy_permissions(destination_, path_,
                   open_files_can_go ? fs::perms::none : fs::perms::owner_write);
  std::error_code code;
  fs::rename(path_, destination_, code);
  if (std::error_code ignored; code && !open_files_can_go && fs::exists(destination_, ignored)) {
    return fail(ErrorCode::busy,
                "{}: cannot be replaced while it is open or read-only; close its worlds and "
                "snapshots, or choose another name",
                utf8_of(destination_));
  }
  if (code) return cannot_write(destination_, code);
  path_.clear();
  return {};
}

Error cannot_write(const fs::path& path, std::error_code cause) {
  if (cause == std::errc::no_such_file_or_directory) {
    return fail(ErrorCode::not_found, "{}: cannot be written: there is no such folder",
                utf8_of(path));
  }
  const bool is_full = cause == std::errc::no_space_on_device || cause == std::errc::file_too_large;
  return fail(is_full ? ErrorCode::disk_full : ErrorCode::io, "{}: cannot be written: {}",
              utf8_of(path), cause.message());
}

}  // namespace berm
