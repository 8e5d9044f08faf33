#pragma once

#include <filesystem>
#include <utility>

#include <berm/result.hpp>

namespace berm::editor {

/// Keeps a second editor off a world, and hinders no other program. It locks a hidden file beside
/// the world: closing a descriptor of the world's own file would drop SQLite's locks on that.
class WriterLock {
 public:
  /// It also fails for a file that could not be saved.
  static Result<WriterLock> take(const std::filesystem::path& file);

  WriterLock(WriterLock&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}
  WriterLock& operator=(WriterLock&&) = delete;
  ~WriterLock();

 private:
  explicit WriterLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
  /// Empty until the lock is held.
  std::filesystem::path path_;
};

}  // namespace berm::editor
