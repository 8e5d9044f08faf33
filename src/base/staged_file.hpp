#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

#include <berm/result.hpp>

namespace berm {

/// A file that appears whole or not at all. It is written under a temporary name beside its
/// destination, and removed again unless it is committed.
class StagedFile {
 public:
  /// Creates the temporary file, empty.
  static Result<StagedFile> create(const std::filesystem::path& destination);

  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  /// Where to write.
  const std::filesystem::path& path() const { return path_; }

  /// With links followed.
  const std::filesystem::path& destination() const { return destination_; }

  /// Makes `content` the whole of the file.
  Result<void> write(std::string_view content) const;

  /// For a caller that stages more files than it could keep open.
  void close();

  /// Puts the file in place of whatever is at the destination, with that one's permissions.
  Result<void> commit();

 private:
  StagedFile(std::filesystem::path path, std::filesystem::path destination, std::FILE* file);

  std::filesystem::path path_;
  std::filesystem::path destination_;
  /// It stays open, so that a program which must stop at once can find it among its descriptors.
  std::FILE* file_;
};

/// The error for a failed write to `path`. By default its cause is what errno gives.
Error cannot_write(const std::filesystem::path& path,
                   std::error_code cause = {errno, std::generic_category()});

}  // namespace berm
