#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <berm/result.hpp>

namespace berm {

/// A rectangle of a raster. Rows run from the top, as they do in files.
struct Pixels {
  int column = 0;
  int row = 0;
  int width = 0;
  int height = 0;

  std::size_t size() const { return static_cast<std::size_t>(width) * height; }

  /// Where a pixel is in an array over the rectangle.
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - row) * width + (x - column);
  }
};

/// What two rectangles have in common; its size may be zero.
Pixels shared(const Pixels& a, const Pixels& b);

/// A grid of numbers that is read in windows, with NaN for no data. Importing is a chain of these.
struct Raster {
  int columns = 0;
  int rows = 0;
  std::function<Result<void>(const Pixels&, std::span<double>)> read;

  Pixels all() const { return {0, 0, columns, rows}; }

  /// Gives `take` each row of a rectangle from the top. It reads many rows at a time.
  Result<void> for_each_row(
      const Pixels& pixels,
      const std::function<Result<void>(int row, std::span<double> values)>& take) const;
};

/// The same raster with its last row first.
Raster upside_down(Raster raster);

/// GDAL's affine map from (column, row), measured from the top left corner, to x and y.
using GeoTransform = std::array<double, 6>;

/// Shows a Raster to GDAL as a dataset of one band.
class RasterDataset final : public GDALDataset {
 public:
  RasterDataset(Raster raster, GDALDataType type);

  void place(const GeoTransform& transform, const OGRSpatialReference& crs);

  /// What the raster said when a read failed: GDAL knows only that it did.
  const Result<void>& status() const { return status_; }

  CPLErr GetGeoTransform(double* transform) override;
  const OGRSpatialReference* GetSpatialRef() const override {
    return crs_.IsEmpty() ? nullptr : &crs_;
  }

 private:
  class Band;

  Raster raster_;
  Result<void> status_;
  std::optional<GeoTransform> transform_;
  OGRSpatialReference crs_;
};

/// Drops a dataset's cached blocks once GDAL's cache is large, which by default is a twentieth of
/// all memory: a file is read or written once through, and would only fill it.
void limit_cache(GDALDataset& dataset);

}  // namespace berm
