#pragma once

#include <filesystem>
#include <utility>

#include <berm/result.hpp>

namespace berm::editor {

/// Keeps a second editor off a file. It does not hinder any other program.
class WriterLock {
 public:
  /// It also fails for a file that could not be saved.
  static Result<WriterLock> take(const std::filesystem::path& file);

  WriterLock(WriterLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  WriterLock& operator=(WriterLock&&) = delete;
  ~WriterLock();

 private:
  explicit WriterLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace berm::editor
