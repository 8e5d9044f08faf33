#include <algorithm>

#include <berm/import.hpp>

#include "base/try.hpp"
#include "blocks/atlas.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/archive.hpp"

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

}  // namespace

Result<Atlas> read_atlas(const std::filesystem::path& file) {
  const GdalScope gdal;
  const auto files = rasters_in(file, "", [](std::string_view /*line*/) {});
  BERM_TRY(files);
  const auto picture = open_local(files->front());
  if (!picture)
    return fail("{}: is not a picture, or is cut short; save the sheet as a PNG", file.string());
  GDALDataset& sheet = **picture;
  Atlas atlas{.width = sheet.GetRasterXSize(), .height = sheet.GetRasterYSize()};
  if (std::max(atlas.width, atlas.height) > max_sheet_side) {
    return fail(ErrorCode::limit, "{}: is {} x {} pixels; the limit is {} a side", file.string(),
                atlas.width, atlas.height, max_sheet_side);
  }
  const int bands = sheet.GetRasterCount();
  if (bands < 1 || GDALGetDataTypeSizeBytes(sheet.GetRasterBand(1)->GetRasterDataType()) > 2)
    return fail("{}: is not a picture; save the sheet as a PNG", file.string());

  std::vector<std::uint16_t> values(static_cast<std::size_t>(atlas.width) * atlas.height);
  atlas.rgba.resize(4 * values.size());
  // The first band sets all four parts; each of the others, one.
  const auto take = [&](GDALRasterBand& band, std::size_t part, std::size_t parts) {
    const auto colours = colours_of(band);
    if (band.RasterIO(GF_Read, 0, 0, atlas.width, atlas.height, values.data(), atlas.width,
                      atlas.height, GDT_UInt16, 0, 0) != CE_None)
      return false;
    for (std::size_t i = 0; i < values.size(); ++i)
      std::copy_n(colours[values[i]].begin(), parts, &atlas.rgba[4 * i + part]);
    return true;
  };
  GDALRasterBand& first = *sheet.GetRasterBand(1);
  bool is_read = take(first, 0, 4);
  if (bands >= 3)
    is_read = is_read && take(*sheet.GetRasterBand(2), 1, 1) && take(*sheet.GetRasterBand(3), 2, 1);
  // An alpha band, or a colour that stands for clear.
  if (first.GetColorTable() == nullptr) is_read = is_read && take(*first.GetMaskBand(), 3, 1);
  if (!is_read) return gdal_error(file.string() + ": cannot be read", ErrorCode::damaged);
  return atlas;
}

}  // namespace berm
