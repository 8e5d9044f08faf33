#include "formats/gdal/raster.hpp"

#include <algorithm>
#include <vector>

#include "base/try.hpp"

namespace berm {

Pixels shared(const Pixels& a, const Pixels& b) {
  const int column = std::max(a.column, b.column);
  const int row = std::max(a.row, b.row);
  return {column, row, std::max(0, std::min(a.column + a.width, b.column + b.width) - column),
          std::max(0, std::min(a.row + a.height, b.row + b.height) - row)};
}

Result<void> Raster::for_each_row(
    const Pixels& pixels,
    const std::function<Result<void>(int row, std::span<double> values)>& take) const {
  constexpr int samples_per_band = 1 << 20U;
  const int band_rows = std::max(1, samples_per_band / pixels.width);
  std::vector<double> values;
  for (int first = pixels.row; first < pixels.row + pixels.height; first += band_rows) {
    const Pixels band = shared(pixels, {pixels.column, first, pixels.width, band_rows});
    values.resize(band.size());
    BERM_TRY(read(band, values));
    for (int row = first; row < first + band.height; ++row) {
      BERM_TRY(take(row, std::span(values).subspan(band.index(band.column, row), band.width)));
    }
  }
  return {};
}

Raster upside_down(Raster raster) {
  raster.read = [read = raster.read, rows = raster.rows](Pixels pixels,
                                                         std::span<double> out) -> Result<void> {
    pixels.row = rows - pixels.row - pixels.height;
    BERM_TRY(read(pixels, out));
    const auto width = static_cast<std::size_t>(pixels.width);
    for (; out.size() > width; out = out.subspan(width, out.size() - 2 * width))
      std::ranges::swap_ranges(out.first(width), out.last(width));
    return {};
  };
  return raster;
}

class RasterDataset::Band final : public GDALRasterBand {
 public:
  Band(RasterDataset& owner, GDALDataType type) : owner_(owner) {
    eDataType = type;
    nBlockXSize = owner.raster_.columns;
    nBlockYSize = 1;
  }

 protected:
  CPLErr IReadBlock(int /*block_column*/, int row, void* data) override {
    return copy({0, row, nBlockXSize, 1}, data, eDataType, GDALGetDataTypeSizeBytes(eDataType), 0);
  }

  /// Windows go straight to the raster, past GDAL's cache.
  CPLErr IRasterIO(GDALRWFlag access, int column, int row, int width, int height, void* data,
                   int data_width, int data_height, GDALDataType type, GSpacing pixel_bytes,
                   GSpacing row_bytes, GDALRasterIOExtraArg* /*extra*/) override {
    if (access != GF_Read || data_width != width || data_height != height) return CE_Failure;
    return copy({column, row, width, height}, data, type, static_cast<int>(pixel_bytes), row_bytes);
  }

 private:
  CPLErr copy(const Pixels& pixels, void* data, GDALDataType type, int pixel_bytes,
              GSpacing row_bytes) {
    std::vector<double> values(pixels.size());
    if (owner_.status_) owner_.status_ = owner_.raster_.read(pixels, values);
    if (!owner_.status_) return CE_Failure;
    for (int y = 0; y < pixels.height; ++y) {
      GDALCopyWords(&values[static_cast<std::size_t>(y) * pixels.width], GDT_Float64,
                    sizeof(double), static_cast<std::byte*>(data) + y * row_bytes, type,
                    pixel_bytes, pixels.width);
    }
    return CE_None;
  }

  RasterDataset& owner_;
};

RasterDataset::RasterDataset(Raster raster, GDALDataType type) : raster_(std::move(raster)) {
  nRasterXSize = raster_.columns;
  nRasterYSize = raster_.rows;
  SetBand(1, new Band(*this, type));  // The dataset owns it.
}

void RasterDataset::place(const GeoTransform& transform, const OGRSpatialReference& crs) {
  transform_ = transform;
  crs_ = crs;
}

CPLErr RasterDataset::GetGeoTransform(double* transform) {
  std::ranges::copy(transform_.value_or(GeoTransform{0, 1, 0, 0, 0, 1}), transform);
  return transform_ ? CE_None : CE_Failure;
}

void limit_cache(GDALDataset& dataset) {
  constexpr GIntBig most_bytes = GIntBig{96} << 20U;
  if (GDALGetCacheUsed64() > most_bytes) dataset.FlushCache();
}

}  // namespace berm
