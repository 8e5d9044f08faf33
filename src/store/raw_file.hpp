#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <berm/result.hpp>

struct sqlite3_file;  // NOLINT(readability-identifier-naming)

namespace berm {

/// A file's bytes and locks, through SQLite's layer over the operating system.
///
/// On POSIX systems, closing any descriptor of a file drops all of the process's locks on it.
/// SQLite guards against that for the descriptors that it opens itself. So whatever may be a world
/// is opened this way, or as a Database, and in no other.
class RawFile {
 public:
  enum class Access : std::uint8_t {
    read,
    /// For `try_lock`. It falls back to `read` where the file may not be written.
    lock,
    /// The same for a new file. It fails if the name is taken.
    create,
  };

  static Result<RawFile> open(const std::filesystem::path& path, Access access = Access::read);

  std::int64_t size() const;
  /// Gives fewer bytes where the file ends, and none if it cannot be read.
  std::string read(std::int64_t offset, std::int64_t count) const;

  /// Takes a lock that lasts until this is closed or the process ends, however it ends. It fails at
  /// once if anyone else has the lock, in this process or another, or if the file is read-only.
  bool try_lock();
  bool is_locked() const;
  /// Whether its name no longer leads to it.
  bool has_moved() const;

 private:
  struct Close {
    const char* name;
    void operator()(sqlite3_file* file) const;
  };

  explicit RawFile(std::unique_ptr<sqlite3_file, Close> file) : file_(std::move(file)) {}

  std::unique_ptr<sqlite3_file, Close> file_;
};

/// The same questions of a file that a connection has open.
bool is_locked(sqlite3_file& file);
bool has_moved(sqlite3_file& file);

/// The name to give SQLite for a path.
std::string sqlite_name(const std::filesystem::path& path);

/// "Berm" in ASCII, which the header of every world has.
inline constexpr std::int64_t application_id = 0x4265726D;

/// Whether a file's header says that it is a world, of any version, sound or not.
bool is_world(const std::filesystem::path& path);

/// Fails, in a user's words, unless `path` is a file that has something in it. It opens nothing.
Result<void> require_file(const std::filesystem::path& path);

/// Also fails if it cannot be read, or is a world. Any other file may then be opened in any way.
Result<void> require_input_file(const std::filesystem::path& path);

}  // namespace berm
