#include <algorithm>
#include <cmath>
#include <limits>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/ascii_grid.hpp"
#include "formats/import/interlaced_png.hpp"
#include "formats/import/source.hpp"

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
Result<void> finish_read(GDALDataset& dataset, const Pixels& pixels, std::span<double> values) {
  GDALRasterBand& band = *dataset.GetRasterBand(1);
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
  std::vector<std::int32_t> values(pixels.size());
  for (int band = 0; band < (palette != nullptr ? 1 : 3); ++band) {
    BERM_TRY(read_band(*dataset.GetRasterBand(band + 1), pixels, GDT_Int32, values.data()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const GDALColorEntry* entry =
          palette != nullptr ? palette->GetColorEntry(values[i]) : nullptr;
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

double decode(const Colour& colour, Encoding encoding) {
  const double packed = colour[0] * 65536 + colour[1] * 256 + colour[2];
  return encoding == Encoding::terrain_rgb ? (packed - 100000) / 10 : packed / 256 - 32768;
}

/// Without an encoding, an image must be grey in all but name.
Result<void> read_image(GDALDataset& dataset, std::optional<Encoding> encoding,
                        const Pixels& pixels, std::span<double> out) {
  const Result<std::vector<Colour>> colours = read_colours(dataset, pixels);
  BERM_TRY(colours);
  const auto is_grey = [](const Colour& colour) {
    return colour[0] == colour[1] && colour[1] == colour[2];
  };
  if (!encoding && !std::ranges::all_of(*colours, is_grey)) {
    return fail(
        "is a colour image; if its colours hold heights, say how with --encoding terrain-rgb or "
        "--encoding terrarium");
  }
  std::ranges::transform(*colours, out.begin(), [&](const Colour& colour) {
    return encoding ? decode(colour, *encoding) : colour[0];
  });
  return finish_read(dataset, pixels, out);
}

/// Metres in a unit of height, by its name; nothing if it is not known.
std::optional<double> metres_in(const std::string& unit) {
  const std::string name = lowercase(unit);
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (has("ft") || has("foot") || has("feet"))
    return has("us") || has("survey") ? 1200.0 / 3937 : 0.3048;
  if (name == "mm" || has("millimet")) return 0.001;
  if (name == "cm" || has("centimet")) return 0.01;
  if (name == "dm" || has("decimet")) return 0.1;
  if (name == "km" || has("kilomet")) return 1000;
  if (name == "m" || has("meter") || has("metre")) return 1;
  return std::nullopt;
}

/// The band's, or the one in an ArcInfo .prj file, which GDAL passes over.
std::string unit_of_heights(GDALDataset& dataset) {
  std::string unit = dataset.GetRasterBand(1)->GetUnitType();
  const CPLStringList files(dataset.GetFileList());
  for (int file = 0; file < files.size() && unit.empty(); ++file) {
    if (!lowercase(files[file]).ends_with(".prj")) continue;
    const CPLStringList lines(CSLLoad2(files[file], 100, 10'000, nullptr));
    for (int line = 0; line < lines.size(); ++line) {
      const CPLStringList words(CSLTokenizeString(lines[line]));
      if (words.size() == 2 && lowercase(words[0]) == "zunits" && metres_in(words[1]))
        unit = words[1];
    }
  }
  return unit;
}

void read_units(GDALDataset& dataset, StoredRaster& stored, const Log& log) {
  GDALRasterBand& band = *dataset.GetRasterBand(1);
  const std::string unit = unit_of_heights(dataset);
  std::optional<double> metres = metres_in(unit);
  if (!metres && stored.crs.IsCompound() != 0) metres = stored.crs.GetTargetLinearUnits("VERT_CS");
  if (!metres && !unit.empty()) {
    log(fmt::format(
        "its heights are in {}, which is no known unit; taking them for metres (--z-scale)",
        quote(unit)));
  }
  double factor = metres.value_or(1);
  if (factor != 1)
    log(fmt::format("its heights are in units of {:.10g} m; converting them to metres", factor));
  OGRAxisOrientation vertical = OAO_Up;
  if (stored.crs.IsCompound() != 0) stored.crs.GetAxis(nullptr, 2, &vertical);
  if (vertical == OAO_Down) {
    log("its coordinate system says that its values are depths; taking them downward");
    factor = -factor;
  }
  stored.has_unit = metres || band.GetScale() != 1;
  stored.scale = band.GetScale() * factor;
  stored.offset = band.GetOffset() * factor;
}

void read_place(GDALDataset& dataset, StoredRaster& stored) {
  GeoTransform transform{};
  if (dataset.GetGeoTransform(transform.data()) == CE_None &&
      transform != GeoTransform{0, 1, 0, 0, 0, 1})
    stored.transform = transform;
  if (const Crs* crs = dataset.GetSpatialRef()) stored.crs = *crs;
  stored.is_local = stored.crs.IsEmpty() && dataset.GetMetadataItem(local_metres_key) != nullptr;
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

  GDALRasterBand& band = *dataset->GetRasterBand(1);
  const GDALDataType type = band.GetRasterDataType();
  if (GDALDataTypeIsComplex(type) != 0) return fail("holds complex numbers, not heights");
  StoredRaster stored{{dataset->GetRasterXSize(), dataset->GetRasterYSize(), {}},
                      type == GDT_Float32};
  read_place(*dataset, stored);
  read_units(*dataset, stored, log);
  if (stored.crs.IsCompound() != 0) stored.crs.StripVertical();
  if (stored.crs.GetAxesCount() == 3) stored.crs.DemoteTo2D(nullptr);
  stored.crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  const int bands = dataset->GetRasterCount();
  const bool has_channels =
      bands >= 3 &&
      (type == GDT_Byte || (type == GDT_UInt16 && band.GetColorInterpretation() == GCI_RedBand));
  const bool is_image = has_channels || (band.GetColorTable() != nullptr && type == GDT_Byte);
  if (settings.encoding && (!is_image || type != GDT_Byte))
    return fail("--encoding is for 8-bit colour images, and this is not one; leave it out");
  if (type == GDT_Byte && !settings.encoding && !is_image)
    log("has 8 bits a sample, so only 256 different heights: slopes will terrace");
  if (is_image) {
    const auto encoding = settings.encoding;
    stored.values.read = [=](const Pixels& pixels, std::span<double> out) {
      return read_image(*dataset, encoding, pixels, out);
    };
    std::vector<double> corner(shared(stored.values.all(), {0, 0, 1024, 256}).size());
    BERM_TRY(stored.values.read(shared(stored.values.all(), {0, 0, 1024, 256}), corner));
    if (!encoding) {
      log(type == GDT_Byte
              ? "is grey, with 8 bits a sample, so only 256 different heights: slopes will terrace"
              : "is grey; taking one channel");
    }
    mend_interlaced_png(*dataset, stored.values);
    return stored;
  }

  if (bands > 1 && dataset->GetRasterBand(2)->GetColorInterpretation() != GCI_AlphaBand)
    log(fmt::format("has {} bands; taking the first", bands));
  int has_nodata = 0;
  const double nodata = band.GetNoDataValue(&has_nodata);
  if (has_nodata != 0) stored.nodata = nodata;
  stored.values.read = [dataset](const Pixels& pixels, std::span<double> out) -> Result<void> {
    BERM_TRY(read_band(*dataset->GetRasterBand(1), pixels, GDT_Float64, out.data()));
    return finish_read(*dataset, pixels, out);
  };
  mend_interlaced_png(*dataset, stored.values);
  return stored;
}

}  // namespace berm
