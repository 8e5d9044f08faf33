#include <algorithm>
#include <cmath>
#include <limits>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/choice.hpp"
#include "formats/export/output_file.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/ascii_grid.hpp"
#include "formats/import/georeference.hpp"
#include "formats/import/source.hpp"
#include "formats/text/length_units.hpp"

namespace berm {
namespace {

using Dataset = std::shared_ptr<GDALDataset>;
using Encoding = ImportSettings::Encoding;
using Colour = std::array<double, 3>;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

template <class T>
Result<void> read_band(GDALRasterBand& band, const Pixels& pixels, GDALDataType type, T* out) {
  CPLErrorReset();
  const CPLErr status = band.RasterIO(GF_Read, pixels.column, pixels.row, pixels.width,
                                      pixels.height, out, pixels.width, pixels.height, type, 0, 0);
  if (status != CE_None || CPLGetLastErrorType() == CE_Failure)
    return gdal_error("cannot be read: it is cut short or damaged", ErrorCode::damaged);
  return {};
}

/// Applies an alpha band or a stored mask, and lets go of cached blocks.
Result<void> finish_read(GDALRasterBand& band, const Pixels& pixels, std::span<double> values) {
  GDALDataset& dataset = *band.GetDataset();
  // A palette's no-data value is an index, which the values no longer are.
  const int masks = GMF_PER_DATASET | (band.GetColorTable() != nullptr ? GMF_NODATA : 0);
  // GDAL takes an alpha band for a mask only if it has whole numbers without a sign.
  GDALRasterBand& last = *dataset.GetRasterBand(dataset.GetRasterCount());
  const bool has_alpha = &last != &band && last.GetColorInterpretation() == GCI_AlphaBand;
  if (has_alpha || (band.GetMaskFlags() & masks) != 0) {
    std::vector<std::uint8_t> mask(pixels.size());
    BERM_TRY(read_band(has_alpha ? last : *band.GetMaskBand(), pixels, GDT_Byte, mask.data()));
    for (std::size_t i = 0; i < mask.size(); ++i) values[i] = mask[i] == 0 ? nan : values[i];
  }
  limit_cache(dataset);
  return {};
}

/// From three bands, or through a palette.
Result<std::vector<Colour>> read_colours(GDALDataset& dataset, const Pixels& pixels) {
  const GDALColorTable* palette = dataset.GetRasterBand(1)->GetColorTable();
  std::vector<Colour> colours(pixels.size());
  std::vector<double> values(pixels.size());
  for (int band = 0; band < (palette != nullptr ? 1 : 3); ++band) {
    BERM_TRY(read_band(*dataset.GetRasterBand(band + 1), pixels, GDT_Float64, values.data()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const GDALColorEntry* entry =
          palette != nullptr ? palette->GetColorEntry(static_cast<int>(values[i])) : nullptr;
      if (entry != nullptr) {
        colours[i] = {static_cast<double>(entry->c1), static_cast<double>(entry->c2),
                      static_cast<double>(entry->c3)};
      } else {
        colours[i][band] = values[i];
      }
    }
  }
  return colours;
}

/// Black and white are each 10 km or more from sea level. Programs write them where they have no
/// data.
double decode(const Colour& colour, Encoding encoding) {
  const double packed = colour[0] * 65536 + colour[1] * 256 + colour[2];
  if (packed == 0 || packed == 0xFFFFFF) return nan;
  return encoding == Encoding::terrain_rgb ? (packed - 100000) / 10 : packed / 256 - 32768;
}

/// Without an encoding, an image must be grey in all but name.
Result<void> read_image(GDALDataset& dataset, std::optional<Encoding> encoding,
                        const Pixels& pixels, std::span<double> out) {
  const Result<std::vector<Colour>> colours = read_colours(dataset, pixels);
  BERM_TRY(colours);
  const auto is_grey = [](const Colour& colour) {
    return (colour[0] == colour[1] && colour[1] == colour[2]) || std::isnan(colour[0]);
  };
  if (!encoding && !std::ranges::all_of(*colours, is_grey)) {
    return fail(
        "is a colour image; if its colours hold heights, say how with --encoding terrain-rgb or "
        "--encoding terrarium, or choose one band with --select 1");
  }
  std::ranges::transform(*colours, out.begin(), [&](const Colour& colour) {
    return encoding ? decode(colour, *encoding) : colour[0];
  });
  return finish_read(*dataset.GetRasterBand(1), pixels, out);
}

/// The band's, or the one in an ArcInfo .prj file, which GDAL passes over.
std::string unit_of_heights(GDALRasterBand& band) {
  std::string unit = band.GetUnitType();
  for (const std::string_view nothing : {"unknown", "unspecified", "undefined", "none"}) {
    if (lowercase(unit) == nothing) unit.clear();
  }
  const CPLStringList files(band.GetDataset()->GetFileList());
  for (int file = 0; file < files.size() && unit.empty(); ++file) {
    if (!lowercase(files[file]).ends_with(".prj")) continue;
    const CPLStringList lines(CSLLoad2(files[file], 100, 10'000, nullptr));
    for (int line = 0; line < lines.size(); ++line) {
      const CPLStringList words(CSLTokenizeString(lines[line]));
      if (words.size() == 2 && lowercase(words[0]) == "zunits" && length_unit_in(words[1]))
        unit = words[1];
    }
  }
  return unit;
}

Result<void> read_vertical(GDALRasterBand& band, StoredRaster& stored,
                           const ImportSettings& settings, const Log& log) {
  VerticalSystem vertical = take_vertical(stored.crs);
  const std::string unit = unit_of_heights(band);
  if (const std::optional<LengthUnit> known = length_unit_in(unit)) vertical.metres = known->metres;
  if (!vertical.metres && !unit.empty() && !settings.z_scale) {
    return fail(
        "its values are in {}, which is no known unit of length; if they are heights, give the "
        "metres in one as --z-scale",
        quote(unit));
  }
  stored.scale = band.GetScale();
  stored.offset = band.GetOffset();
  convert_heights(stored, vertical.metres, vertical.is_downward, log);
  // These formats' specifications fix the datum.
  const std::string_view driver = band.GetDataset()->GetDriverName();
  const bool is_egm96 = vertical.datum.empty() && (driver == "SRTMHGT" || driver == "DTED");
  stored.datum = is_egm96 ? "EGM96 geoid" : vertical.datum;
  return {};
}

/// Among those that are not an alpha band.
Result<std::size_t> choose_band(GDALDataset& dataset, const std::string& select) {
  std::vector<Choice> bands;
  for (GDALRasterBand* band : dataset.GetBands()) {
    if (bands.empty() || band->GetColorInterpretation() != GCI_AlphaBand ||
        band->GetBand() < dataset.GetRasterCount())
      bands.push_back({band->GetDescription()});
  }
  return bands.size() == 1 ? 0 : choose(bands, select, {"band", "give --select"});
}

void read_place(GDALDataset& dataset, StoredRaster& stored) {
  GeoTransform transform{};
  if (dataset.GetGeoTransform(transform.data()) == CE_None &&
      transform != GeoTransform{0, 1, 0, 0, 0, 1})
    stored.transform = transform;
  if (const Crs* crs = dataset.GetSpatialRef()) stored.crs = *crs;
  stored.is_local = stored.crs.IsEmpty() && dataset.GetMetadataItem(local_metres_key) != nullptr;
  const char* writer = dataset.GetMetadataItem("TIFFTAG_SOFTWARE");
  stored.declares_all_voids = writer != nullptr && std::string_view(writer) == signature::image;
}

/// GDAL reads past the end of some headerless formats as zeros.
Result<void> require_all_bytes(GDALDataset& dataset) {
  GDALDataset::RawBinaryLayout layout;
  VSIStatBufL status;
  if (!dataset.GetRawBinaryLayout(layout) || VSIStatL(layout.osRawFilename.c_str(), &status) != 0)
    return {};
  const auto last = static_cast<GIntBig>(layout.nImageOffset) +
                    (dataset.GetRasterYSize() - 1) * std::max<GIntBig>(layout.nLineOffset, 0) +
                    (dataset.GetRasterXSize() - 1) * layout.nPixelOffset +
                    GDALGetDataTypeSizeBytes(layout.eDataType);
  if (status.st_size >= last) return {};
  return fail(ErrorCode::damaged, "is cut short: its header promises {} bytes, and there are {}",
              last, status.st_size);
}

}  // namespace

Result<StoredRaster> open_with_gdal(const LocalFile& file, const ImportSettings& settings,
                                    const Log& log) {
  Result<GDALDatasetUniquePtr> opened = open_local(file);
  BERM_TRY(opened);
  const Dataset dataset = std::move(*opened);
  BERM_TRY(require_size(dataset->GetRasterXSize(), dataset->GetRasterYSize()));
  BERM_TRY(require_all_bytes(*dataset));
  BERM_TRY(require_numbers_in_grid(*dataset));

  GDALRasterBand& first = *dataset->GetRasterBand(1);
  const bool has_channels =
      dataset->GetRasterCount() >= 3 && (settings.select.empty() || settings.encoding) &&
      (first.GetRasterDataType() == GDT_Byte || first.GetColorInterpretation() == GCI_RedBand);
  const bool is_image =
      has_channels || (first.GetColorTable() != nullptr && first.GetRasterDataType() == GDT_Byte);
  const Result<std::size_t> chosen = is_image ? 0 : choose_band(*dataset, settings.select);
  BERM_TRY(chosen);
  GDALRasterBand* band = dataset->GetRasterBand(static_cast<int>(*chosen) + 1);
  const GDALDataType type = band->GetRasterDataType();
  if (GDALDataTypeIsComplex(type) != 0) return fail("holds complex numbers, not heights");
  if (settings.encoding && (!is_image || type != GDT_Byte))
    return fail("--encoding is for 8-bit colour images, and this is not one; leave it out");

  StoredRaster stored{{dataset->GetRasterXSize(), dataset->GetRasterYSize(), {}},
                      type == GDT_Float32};
  read_place(*dataset, stored);
  BERM_TRY(read_vertical(*band, stored, settings, log));
  int has_nodata = 0;
  const double nodata = band->GetNoDataValue(&has_nodata);
  if (has_nodata != 0 && !settings.encoding && (!is_image || has_channels)) stored.nodata = nodata;
  stored.values.read = [dataset, band, is_image, encoding = settings.encoding](
                           const Pixels& pixels, std::span<double> out) -> Result<void> {
    if (is_image) return read_image(*dataset, encoding, pixels, out);
    BERM_TRY(read_band(*band, pixels, GDT_Float64, out.data()));
    return finish_read(*band, pixels, out);
  };
  if (is_image) {
    // Most colour images show themselves at once, before any note is made of them.
    const Pixels corner = shared(stored.values.all(), {0, 0, 1024, 256});
    std::vector<double> values(corner.size());
    BERM_TRY(stored.values.read(corner, values));
  }
  if (type == GDT_Byte && !settings.encoding)
    log("has 8 bits a sample, so only 256 different heights: slopes will terrace");
  return stored;
}

}  // namespace berm
