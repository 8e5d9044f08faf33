// A picture or a GIS raster as the mask of a Region.

#include <algorithm>

#include <gdal_utils.h>

#include <berm/import.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/raster.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/archive.hpp"
#include "formats/import/images.hpp"

namespace berm {
namespace {

using Shares = std::vector<std::uint8_t>;

Result<Shares> brightness_of(GDALDataset& picture) {
  const Result<RgbaImage> image = pixels_of(picture);
  BERM_TRY(image);
  Shares shares(image->rgba.size() / 4);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const std::uint8_t* pixel = &image->rgba[4 * i];
    shares[i] =
        static_cast<std::uint8_t>(std::max({pixel[0], pixel[1], pixel[2]}) * pixel[3] / 255);
  }
  return shares;
}

/// Of a raster with one band of numbers.
Result<Shares> values_of(GDALRasterBand& band) {
  const auto unreadable = [] {
    return gdal_error("cannot be read: it is cut short or damaged", ErrorCode::damaged);
  };
  std::array<double, 2> range{};
  if (band.ComputeRasterMinMax(0, range.data()) != CE_None) return unreadable();
  const double white = range[1] <= 1                                              ? 1
                       : range[1] > 255 || band.GetRasterDataType() == GDT_UInt16 ? 65535
                                                                                  : 255;
  const int columns = band.GetXSize();
  Shares shares(static_cast<std::size_t>(columns) * band.GetYSize());
  std::vector<double> values(columns);
  for (int row = 0; row < band.GetYSize(); ++row) {
    std::uint8_t* out = &shares[static_cast<std::size_t>(row) * columns];
    if (band.RasterIO(GF_Read, 0, row, columns, 1, values.data(), columns, 1, GDT_Float64, 0, 0) !=
            CE_None ||
        band.GetMaskBand()->RasterIO(GF_Read, 0, row, columns, 1, out, columns, 1, GDT_Byte, 0,
                                     0) != CE_None)
      return unreadable();
    for (int x = 0; x < columns; ++x) {
      out[x] = static_cast<std::uint8_t>(
          values[x] > 0 ? round_to_int(out[x] * std::min(values[x] / white, 1.0)) : 0);
    }
  }
  return shares;
}

Result<Region::Mask> mask_over(const Area& area, GDALDataset& shares) {
  Region::Mask mask{area, shares.GetRasterXSize(), shares.GetRasterYSize()};
  mask.shares.resize(static_cast<std::size_t>(mask.columns) * mask.rows);
  // A raster's first row is north.
  if (shares.GetRasterBand(1)->RasterIO(
          GF_Read, 0, 0, mask.columns, mask.rows, &mask.shares[mask.shares.size() - mask.columns],
          mask.columns, mask.rows, GDT_Byte, 1, -mask.columns) != CE_None)
    return gdal_error("cannot be read");
  return mask;
}

/// Turns it to the world's system, with north up.
Result<Region::Mask> projected_mask(GDALDataset& shares, const Crs* own, const Snapshot& ground,
                                    const RegionSettings& settings) {
  const Result<Crs> from = settings.crs.empty() && own != nullptr ? *own : parse_crs(settings.crs);
  if (!from) return within("\"crs\"", from.error());
  if (from->IsGeographic() != 0 && ground.crs().empty()) {
    return fail(
        "is in degrees, and the world has no coordinate system; import the world with --crs");
  }
  CPLStringList words(CSLTokenizeString("-of MEM -r bilinear"));
  if (!ground.crs().empty() && !from->IsEmpty() && from->IsLocal() == 0) {
    for (const std::string& word :
         {std::string("-s_srs"), format_crs(*from), std::string("-t_srs"), ground.crs()})
      words.AddString(word.c_str());
  }
  GDALWarpAppOptions* options = GDALWarpAppOptionsNew(words.List(), nullptr);
  GDALDatasetH source = &shares;
  const GDALDatasetUniquePtr warped(
      GDALDataset::FromHandle(GDALWarp("", nullptr, 1, &source, options, nullptr)));
  GDALWarpAppOptionsFree(options);
  GeoTransform place{};
  if (!warped || warped->GetGeoTransform(place.data()) != CE_None)
    return gdal_error("cannot be projected into the world's coordinate system");
  return mask_over({{place[0], place[3] + place[5] * warped->GetRasterYSize()},
                    {place[0] + place[1] * warped->GetRasterXSize(), place[3]}},
                   *warped);
}

Result<Region::Mask> mask_in(GDALDataset& raster, const Snapshot& ground,
                             const RegionSettings& settings) {
  const int columns = raster.GetRasterXSize();
  const int rows = raster.GetRasterYSize();
  if (std::int64_t{columns} * rows > limits::mask_pixels) {
    return fail(ErrorCode::limit,
                "is {} x {} pixels, and the limit for a mask is {} in all; crop it", columns, rows,
                limits::mask_pixels);
  }
  GDALRasterBand& first = *raster.GetRasterBand(1);
  const bool is_coloured = raster.GetRasterCount() >= 3 || first.GetColorTable() != nullptr ||
                           first.GetMetadataItem("NBITS", "IMAGE_STRUCTURE") != nullptr;
  Result<Shares> shares = is_coloured ? brightness_of(raster) : values_of(first);
  BERM_TRY(shares);
  if (std::ranges::max(*shares) == 0)
    return fail("is black or clear everywhere; make it white where the edit is to act");
  const GDALDatasetUniquePtr grey(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
      "", columns, rows, 1, GDT_Byte, nullptr));
  if (!grey || grey->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, columns, rows, shares->data(),
                                                columns, rows, GDT_Byte, 0, 0) != CE_None)
    return gdal_error("cannot be read");
  if (GeoTransform place{}; raster.GetGeoTransform(place.data()) == CE_None) {
    grey->SetGeoTransform(place.data());
    return projected_mask(*grey, raster.GetSpatialRef(), ground, settings);
  }
  const std::optional<Area> area = settings.area ? settings.area : ground.bounds();
  if (!area)
    return fail(R"(has no place on the map; give "area" as [x0, y0, x1, y1] to stretch it over)");
  return mask_over(*area, *grey);
}

}  // namespace

Result<Region> read_mask(const std::filesystem::path& file, const Snapshot& ground,
                         const RegionSettings& settings) {
  const GdalScope gdal;
  const auto files = rasters_in(file, "", [](std::string_view /*line*/) {});
  BERM_TRY(files);
  const auto raster = open_local(files->front());
  if (!raster) {
    return fail("{}: is not a picture or a raster, or is cut short; save it as a PNG or a GeoTIFF",
                file.string());
  }
  Result<Region::Mask> mask = mask_in(**raster, ground, settings);
  if (!mask) return within(file.string(), mask.error());
  return Region{.mask = std::move(*mask)};
}

}  // namespace berm
