#pragma once

#include <array>
#include <optional>

#include <gdal_priv.h>

#include <berm/import.hpp>

#include "support/support.hpp"

/// Raster files for the tests, written and read by GDAL alone.

namespace berm::test {

struct RasterSpec {
  int columns = 40;
  int rows = 30;
  /// Nothing for a bare image.
  std::optional<std::array<double, 6>> transform =
      std::array<double, 6>{500'000, 2, 0, 5'200'060, 0, -2};
  std::string crs = "EPSG:32632";
  GDALDataType type = GDT_Float64;
  std::optional<double> nodata;
  std::string unit;
  double scale = 1;
  double offset = 0;
  const char* driver = "GTiff";
  /// With 3, a value is red * 65536 + green * 256 + blue.
  int bands = 1;
};

/// `value` takes a column and a row from the top.
fs::path write_raster(const fs::path& file, const RasterSpec& spec, const HeightAt& value);

/// A file's first band, as GDAL reads it.
struct GdalReading {
  explicit GdalReading(const fs::path& file);

  /// NaN for no data.
  double value(int column, int row, int band = 0) const;
  Vec2 centre(double column, double row) const;

  GDALDatasetUniquePtr dataset;
  int columns;
  int rows;
  std::array<double, 6> transform{};
  std::vector<double> values;
};

/// From one system to another, by their codes.
std::function<Vec2(Vec2)> projection(const std::string& from, const std::string& to);

struct Imported {
  Snapshot ground;
  /// What the log heard, a line each.
  std::string notes;
};

Imported import_files(const std::vector<fs::path>& files, const ImportSettings& settings = {});

}  // namespace berm::test
