#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <gdal_priv.h>

#include <berm/result.hpp>

namespace berm {

/// A file as GDAL names it, and as a user does.
struct LocalFile {
  std::string gdal_path;
  std::string name;
  /// Its path inside a zip or tar archive; empty if it is in none.
  std::string member{};
  /// Whether the user's choice was of this member, and so is not of a band or a surface in it.
  bool is_selected = false;

  /// In lower case, without the dot.
  std::string extension() const;
};

/// The file itself, or all the files in it if it is a zip, tar or gzip archive. A folder passes,
/// since some formats are folders.
Result<std::vector<LocalFile>> files_in(const std::filesystem::path& path);

/// GDAL's name for the format of a raster; empty if it knows none.
std::string raster_driver_for(const std::string& gdal_path);

/// Opens a raster, unless it describes a network service or refers to anything but local files.
Result<GDALDatasetUniquePtr> open_local(const LocalFile& file);

struct OpenFile {
  std::shared_ptr<VSILFILE> handle;
  std::int64_t size = 0;

  /// Fails unless all of the bytes are there.
  Result<void> read(std::int64_t offset, void* bytes, std::size_t count) const;
};

Result<OpenFile> open_bytes(const std::string& gdal_path);

/// All of a file, up to 1 GiB.
Result<std::string> read_bytes(const std::string& gdal_path);

/// A path as GDAL takes it: UTF-8, and never mistaken for an address or a driver's prefix.
std::string gdal_path_of(const std::filesystem::path& path);

}  // namespace berm
