#pragma once

#include <optional>
#include <string>

#include <berm/import.hpp>

#include "formats/gdal/crs.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/raster.hpp"

namespace berm {

/// Values as a file stores them, and what it says about them.
struct StoredRaster {
  Raster values;
  /// Whether the values passed through a float, so that a no-data value must too.
  bool single_precision = false;
  std::optional<double> nodata;
  /// Metres = value * scale + offset.
  double scale = 1;
  double offset = 0;
  /// Whether the file says what unit its heights are in.
  bool has_unit = false;
  /// Nothing for a heightmap.
  std::optional<GeoTransform> transform;
  Crs crs = Crs();
  /// Whether an empty system is known to mean local metres.
  bool is_local = false;
  /// Whether the transform is in metres, whatever unit the system has.
  bool is_in_metres = false;
};

/// Heights in metres, and where they lie. A projected system is in metres too.
struct Source {
  std::string name;
  Raster heights;
  GeoTransform transform{};
  Crs crs;
  /// Whether the file left its place and spacing to the importer.
  bool is_heightmap = false;
};

/// Whether a file's extension marks it as LandXML.
bool is_tin(const std::string& name);

/// These leave the file's name out of their errors and notes.
Result<StoredRaster> open_with_gdal(const LocalFile& file, const ImportSettings& settings,
                                    const Log& log);
Result<StoredRaster> open_raw(const LocalFile& file, const ImportSettings& settings,
                              const Log& log);
Result<StoredRaster> open_tin(const LocalFile& file, const ImportSettings& settings,
                              const Log& log);

/// Opens a file of any kind, and settles its units, its no-data and its coordinate system.
Result<Source> open_source(const LocalFile& file, const ImportSettings& settings, const Log& log);

/// Refuses a grid that is too small or too large to import.
Result<void> require_size(double columns, double rows);

}  // namespace berm
