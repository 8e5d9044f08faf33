#include "formats/gdal/interlaced_png.hpp"

#include <memory>
#include <vector>

#include <spng.h>

#include "base/try.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

/// An interlaced picture cannot be read a part at a time.
constexpr std::size_t max_interlaced_bytes = std::size_t{1} << 30U;

int read_for_spng(spng_ctx* /*context*/, void* file, void* bytes, std::size_t size) {
  return VSIFReadL(bytes, 1, size, static_cast<VSILFILE*>(file)) == size ? 0 : SPNG_IO_EOF;
}

void copy_description(GDALDataset& from, GDALDataset& to) {
  std::array<double, 6> transform{};
  if (from.GetGeoTransform(transform.data()) == CE_None) to.SetGeoTransform(transform.data());
  to.SetSpatialRef(from.GetSpatialRef());
  for (int number = 1; number <= from.GetRasterCount(); ++number) {
    GDALRasterBand& band = *from.GetRasterBand(number);
    GDALRasterBand& copy = *to.GetRasterBand(number);
    copy.SetColorInterpretation(band.GetColorInterpretation());
    copy.SetScale(band.GetScale());
    copy.SetOffset(band.GetOffset());
    copy.SetUnitType(band.GetUnitType());
    int has_nodata = 0;
    const double nodata = band.GetNoDataValue(&has_nodata);
    if (has_nodata != 0) copy.SetNoDataValue(nodata);
  }
}

}  // namespace

Result<GDALDatasetUniquePtr> with_interlaced_png_decoded(GDALDatasetUniquePtr dataset) {
  if (std::string_view(dataset->GetDriverName()) != "PNG") return dataset;
  const Result<OpenFile> file = open_bytes(dataset->GetDescription());
  BERM_TRY(file);
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  spng_set_png_stream(png.get(), read_for_spng, file->handle.get());
  spng_ihdr header{};
  if (spng_get_ihdr(png.get(), &header) != 0 || header.bit_depth != 16 ||
      header.interlace_method == SPNG_INTERLACE_NONE)
    return dataset;

  std::size_t size = 0;
  if (spng_decoded_image_size(png.get(), SPNG_FMT_PNG, &size) != 0 || size > max_interlaced_bytes)
    return fail(ErrorCode::limit, "is interlaced, and over 1 GiB; save it without interlacing");
  std::vector<std::uint16_t> pixels(size / 2);
  if (const int error = spng_decode_image(png.get(), pixels.data(), size, SPNG_FMT_PNG, 0)) {
    return fail(ErrorCode::damaged, "cannot be read: it is cut short or damaged ({})",
                spng_strerror(error));
  }
  const int width = dataset->GetRasterXSize();
  const int height = dataset->GetRasterYSize();
  const int bands = dataset->GetRasterCount();
  GDALDatasetUniquePtr decoded(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
      "", width, height, bands, GDT_UInt16, nullptr));
  const GSpacing pixel_bytes = GSpacing{2} * bands;
  if (!decoded ||
      decoded->RasterIO(GF_Write, 0, 0, width, height, pixels.data(), width, height, GDT_UInt16,
                        bands, nullptr, pixel_bytes, pixel_bytes * width, 2, nullptr) != CE_None)
    return gdal_error("there is no memory to decode it in", ErrorCode::limit);
  copy_description(*dataset, *decoded);
  return decoded;
}

}  // namespace berm
