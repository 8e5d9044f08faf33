#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gdal_priv.h>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// A file as GDAL names it, and as a user does.
struct LocalFile {
  std::string gdal_path;
  std::string name;
};

/// The file itself, or the rasters in it if it is a zip, tar or gzip archive.
Result<std::vector<LocalFile>> rasters_in(const std::filesystem::path& path, const Log& log);

/// Opens a raster, unless it describes a network service or refers to anything but local files.
Result<GDALDatasetUniquePtr> open_local(const LocalFile& file);

/// A path as GDAL takes it: UTF-8, and never mistaken for an address or a driver's prefix.
std::string gdal_path_of(const std::filesystem::path& path);

/// Whether a file's extension marks it as bare samples, and no header lies beside it.
bool is_raw(const LocalFile& file);

}  // namespace berm
