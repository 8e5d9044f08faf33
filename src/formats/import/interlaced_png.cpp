#include "formats/import/interlaced_png.hpp"

#include <array>
#include <cmath>

#include "base/try.hpp"

namespace berm {
namespace {

bool is_interlaced_png_of_16_bits(GDALDataset& dataset) {
  constexpr int bits_at = 24;
  constexpr int interlacing_at = 28;
  if (std::string_view(dataset.GetDriverName()) != "PNG") return false;
  const GDALOpenInfo file(dataset.GetDescription(), GA_ReadOnly);
  return file.nHeaderBytes > interlacing_at && file.pabyHeader[bits_at] == 16 &&
         file.pabyHeader[interlacing_at] != 0;
}

bool gdal_swaps_interlaced_bytes() {
  // Such a file, of one pixel whose value is 1.
  std::array<GByte, 68> png{0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0x00, 0x00, 0x00, 0x0D,
                            0x49, 0x48, 0x44, 0x52, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01,
                            0x10, 0x00, 0x00, 0x00, 0x01, 0x1D, 0xE9, 0x77, 0x80, 0x00, 0x00, 0x00,
                            0x0B, 0x49, 0x44, 0x41, 0x54, 0x78, 0xDA, 0x63, 0x60, 0x60, 0x04, 0x00,
                            0x00, 0x04, 0x00, 0x02, 0x2C, 0xDE, 0x48, 0xAD, 0x00, 0x00, 0x00, 0x00,
                            0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82};
  const std::string path = fmt::format("/vsimem/berm-{}.png", static_cast<void*>(png.data()));
  VSIFCloseL(VSIFileFromMemBuffer(path.c_str(), png.data(), png.size(), 0));
  std::uint16_t value = 1;
  GDALDatasetUniquePtr probe(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER));
  const bool is_read = probe && probe->GetRasterBand(1)->ReadBlock(0, 0, &value) == CE_None;
  probe.reset();
  VSIUnlink(path.c_str());
  return is_read && value != 1;
}

}  // namespace

void mend_interlaced_png(GDALDataset& dataset, Raster& values) {
  if (!is_interlaced_png_of_16_bits(dataset) || !gdal_swaps_interlaced_bytes()) return;
  values.read = [read = values.read](const Pixels& pixels, std::span<double> out) -> Result<void> {
    BERM_TRY(read(pixels, out));
    for (double& value : out) value = std::fmod(value, 256) * 256 + std::floor(value / 256);
    return {};
  };
}

}  // namespace berm
