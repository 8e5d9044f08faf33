#pragma once

#include <string>

#include <gdal_priv.h>

#include <berm/snapshot.hpp>

/// What the writers of rasters share. A GdalScope must be open.

namespace berm {

GDALDriver& driver(const char* name);

/// Closes a dataset, which is when the last of it is written. Errors call the file `name`.
Result<void> finish(GDALDatasetUniquePtr dataset, const std::string& name);

Result<void> copy_to_png(GDALDataset& from, const std::string& gdal_path, const std::string& name);

/// A PNG, from three or four bytes a pixel.
Result<void> write_picture(std::span<const std::uint8_t> pixels, int width, int height,
                           const std::string& gdal_path, const std::string& name);

/// Gives a GeoTIFF Berm's signature, the world's coordinate system, and pixels one spacing wide.
/// `north_west` is the centre of the first.
Result<void> place_on_map(GDALDataset& dataset, const Snapshot& ground, Vec2 north_west);

}  // namespace berm
