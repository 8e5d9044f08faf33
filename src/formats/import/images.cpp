#include "formats/import/images.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <berm/import.hpp>

#include "art/images.hpp"
#include "base/try.hpp"
#include "blocks/atlas.hpp"
#include "formats/gdal/interlaced_png.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/archive.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

/// Red, green, blue and alpha for each value of a band.
std::vector<std::array<std::uint8_t, 4>> colours_of(GDALRasterBand& band) {
  const char* said = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
  const int whole = band.GetRasterDataType() == GDT_Byte ? 8 : 16;
  const int most =
      (1 << std::clamp(said != nullptr ? static_cast<int>(CPLAtof(said)) : whole, 1, whole)) - 1;
  const GDALColorTable* table = band.GetColorTable();
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  std::vector<std::array<std::uint8_t, 4>> colours(std::size_t{1} << 16U);
  for (int value = 0; value <= most; ++value) {
    const std::uint8_t level = byte((value * 255 + most / 2) / most);
    const GDALColorEntry* entry = table != nullptr ? table->GetColorEntry(value) : nullptr;
    colours[value] = entry != nullptr ? std::array{byte(entry->c1), byte(entry->c2),
                                                   byte(entry->c3), byte(entry->c4)}
                                      : std::array{level, level, level, byte(255)};
  }
  return colours;
}

/// Formats that hold their own pixels, and name no other file. GDAL would take a TGA that is cut
/// short.
constexpr std::array<const char*, 6> texture_drivers{"PNG",  "JPEG", "GTiff",
                                                     "WEBP", "BMP",  nullptr};

Result<RgbaImage> read_texture(const std::string& gdal_path) {
  // With no neighbours, GDAL looks for no mask or metadata beside it.
  const std::array<const char*, 2> alone{CPLGetFilename(gdal_path.c_str()), nullptr};
  GDALDatasetUniquePtr picture(GDALDataset::Open(gdal_path.c_str(), GDAL_OF_RASTER,
                                                 texture_drivers.data(), nullptr, alone.data()));
  if (!picture)
    return fail("is not a PNG, JPEG, TIFF, WebP or BMP picture, or is damaged; save it as a PNG");
  BERM_TRY(require_image_size(picture->GetRasterXSize(), picture->GetRasterYSize()));
  const auto decoded = with_interlaced_png_decoded(std::move(picture));
  BERM_TRY(decoded);
  return pixels_of(**decoded);
}

}  // namespace

Result<RgbaImage> pixels_of(GDALDataset& picture) {
  RgbaImage image{picture.GetRasterXSize(), picture.GetRasterYSize()};
  const int bands = picture.GetRasterCount();
  if (bands < 1 || GDALGetDataTypeSizeBytes(picture.GetRasterBand(1)->GetRasterDataType()) > 2)
    return fail("is not a picture of 8 or 16 bits; save it as a PNG");

  std::vector<std::uint16_t> values(static_cast<std::size_t>(image.width) * image.height);
  image.rgba.resize(4 * values.size());
  // The first band sets all four parts; each of the others, one.
  const auto take = [&](GDALRasterBand& band, std::size_t part, std::size_t parts) {
    const auto colours = colours_of(band);
    if (band.RasterIO(GF_Read, 0, 0, image.width, image.height, values.data(), image.width,
                      image.height, GDT_UInt16, 0, 0) != CE_None)
      return false;
    for (std::size_t i = 0; i < values.size(); ++i)
      std::copy_n(colours[values[i]].begin(), parts, &image.rgba[4 * i + part]);
    return true;
  };
  GDALRasterBand& first = *picture.GetRasterBand(1);
  bool is_read = take(first, 0, 4);
  if (bands >= 3) {
    is_read =
        is_read && take(*picture.GetRasterBand(2), 1, 1) && take(*picture.GetRasterBand(3), 2, 1);
  }
  // An alpha band, or a colour that stands for clear.
  if (first.GetColorTable() == nullptr) is_read = is_read && take(*first.GetMaskBand(), 3, 1);
  if (!is_read) return gdal_error("cannot be read: it is cut short or damaged", ErrorCode::damaged);
  return image;
}

Result<RgbaImage> image_in(std::span<const unsigned char> bytes) {
  const GdalScope gdal;
  const std::string name = fmt::format("/vsimem/berm-image-{}", fmt::ptr(&gdal));
  VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), const_cast<unsigned char*>(bytes.data()),
                                  bytes.size(), 0));
  Result<RgbaImage> image = read_texture(name);
  VSIUnlink(name.c_str());
  return image;
}

Result<RgbaImage> read_image(const std::filesystem::path& file) {
  BERM_TRY(require_input_file(file));
  const GdalScope gdal;
  Result<RgbaImage> image = read_texture(gdal_path_of(file));
  return image ? std::move(image) : within(file.string(), image.error());
}

Result<Atlas> read_atlas(const std::filesystem::path& file) {
  const GdalScope gdal;
  const auto files = rasters_in(file, "", [](std::string_view /*line*/) {});
  BERM_TRY(files);
  const auto picture = open_local(files->front());
  if (!picture)
    return fail("{}: is not a picture, or is cut short; save the sheet as a PNG", file.string());
  GDALDataset& sheet = **picture;
  if (std::max(sheet.GetRasterXSize(), sheet.GetRasterYSize()) > max_sheet_side) {
    return fail(ErrorCode::limit, "{}: is {} x {} pixels; the limit is {} a side", file.string(),
                sheet.GetRasterXSize(), sheet.GetRasterYSize(), max_sheet_side);
  }
  Result<RgbaImage> image = pixels_of(sheet);
  if (!image) return within(file.string(), image.error());
  return Atlas{.width = image->width, .height = image->height, .rgba = std::move(image->rgba)};
}

}  // namespace berm
