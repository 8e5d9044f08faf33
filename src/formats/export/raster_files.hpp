#pragma once

#include <string>

#include <gdal_priv.h>

#include "formats/export/raster_grid.hpp"

/// What the writers of rasters share. A GdalScope must be open.

namespace berm {

GDALDriver& driver(const char* name);

/// Closes a dataset, which is when the last of it is written. Errors call the file `name`.
Result<void> finish(GDALDatasetUniquePtr dataset, const std::string& name);

Result<void> copy_to_png(GDALDataset& from, const std::string& gdal_path, const std::string& name);

/// A dataset in memory, from one, three or four bytes a pixel. Null if there is no room.
GDALDatasetUniquePtr picture_of(std::span<const std::uint8_t> pixels, int width, int height);

/// Gives a GeoTIFF Berm's signature, the world's coordinate system, and a grid's place.
Result<void> place_on_map(GDALDataset& dataset, const Snapshot& ground, const RasterGrid& grid);

// These need no GdalScope.

/// The bytes of a PNG of such pixels, or of a JPEG.
Result<std::string> encode_picture(std::span<const std::uint8_t> pixels, int width, int height,
                                   bool as_jpeg = false);
/// The same, with no alpha unless some pixel needs it.
Result<std::string> encode_picture(const RgbaImage& image, bool as_jpeg = false);

/// Floats, alike in red, green and blue, as Godot needs them. `fill` gives each row in turn.
Result<void> write_exr(const RasterGrid& grid, const std::filesystem::path& path,
                       const std::string& name,
                       const std::function<Result<void>(int row, std::span<float> values)>& fill);

}  // namespace berm
