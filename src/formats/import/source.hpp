#pragma once

#include <optional>
#include <string>
#include <vector>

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
  /// What its heights are measured from; empty if it does not say.
  std::string datum;
  /// Nothing for a heightmap.
  std::optional<GeoTransform> transform;
  /// The metres between a heightmap's samples, if it says.
  std::optional<double> cell;
  Crs crs = Crs();
  /// Whether an empty system is known to mean local metres.
  bool is_local = false;
  /// Whether the transform is in metres, whatever unit the system has.
  bool is_in_metres = false;
  /// Whether it is known to have no void but those that it declares.
  bool declares_all_voids = false;
  /// What the samples of a RAW file were taken for.
  std::string layout;
};

/// Heights in metres, and where they lie. A projected system is in metres too.
struct Source {
  std::string name;
  Raster heights;
  GeoTransform transform{};
  Crs crs;
  /// Whether the file left its place to the importer.
  bool is_heightmap = false;
  /// Whether the file names no system, so that `crs` is the user's word for what it is in.
  bool crs_is_given = false;
  /// Whether its coordinates are a designer's own, to be kept whatever their projection's scale.
  bool is_designed = false;
  /// As in StoredRaster.
  std::string datum;
  std::string layout;

  Vec2 centre_of_pixel(double column, double row) const;
};

/// Whether a file's extension marks it as bare samples, and no header lies beside it.
bool is_raw(const LocalFile& file);

/// These leave the file's name out of their errors and notes.
Result<StoredRaster> open_with_gdal(const LocalFile& file, const ImportSettings& settings,
                                    const Log& log);
Result<StoredRaster> open_exr(const LocalFile& file, const ImportSettings& settings,
                              const Log& log);
Result<StoredRaster> open_raw(const LocalFile& file, const ImportSettings& settings,
                              const Log& log);
Result<StoredRaster> open_terragen(const LocalFile& file, const ImportSettings& settings,
                                   const Log& log);
Result<StoredRaster> open_tin(const LocalFile& file, const ImportSettings& settings,
                              const Log& log);
Result<StoredRaster> open_xyz(const LocalFile& file, const ImportSettings& settings,
                              const Log& log);

/// Opens a file of any kind, and settles its units, its no-data and its coordinate system. Each
/// read of it tells the settings' Progress, with a share of 0, so that any pass over it can be
/// cancelled.
Result<Source> open_source(const LocalFile& file, const ImportSettings& settings, const Log& log);

/// Of a grid whose first row is north.
GeoTransform transform_of(Vec2 south_west_sample, double spacing, int rows);

/// Refuses a grid that is too small or too large to import.
Result<void> require_size(double columns, double rows);

}  // namespace berm
