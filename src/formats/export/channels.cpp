// Class, holes and paint as rasters of 8 bits.

#include <algorithm>

#include "base/coordinates.hpp"
#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/raster_files.hpp"
#include "formats/export/writers.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

/// The raster is made in memory.
constexpr std::int64_t max_pixels = std::int64_t{1} << 28U;

Result<void> read_pixels(const ExportJob& job, const Window& window,
                         std::span<std::uint8_t> pixels) {
  using Channel = ExportSettings::Channel;
  if (job.settings.channel == Channel::holes) {
    BERM_TRY(job.ground.read_holes(window, pixels));
    std::ranges::replace(pixels, 1, 255);
  } else if (job.settings.channel == Channel::ground_class) {
    std::vector<GroundClass> classes(window.size());
    BERM_TRY(job.ground.read_classes(window, classes));
    std::ranges::transform(classes, pixels.begin(),
                           [](GroundClass value) { return static_cast<std::uint8_t>(value); });
  } else {
    const Result<std::size_t> layer =
        find_name("paint layer", job.settings.layer, job.ground.paint_layers());
    BERM_TRY(layer);
    std::vector<PaintMix> paint(window.size());
    BERM_TRY(job.ground.read_paint(window, paint));
    std::ranges::transform(paint, pixels.begin(), [&](const PaintMix& mix) {
      const auto* const place = std::ranges::find(mix.layers, *layer);
      return place != mix.layers.end() ? mix.weights[place - mix.layers.begin()] : std::uint8_t{0};
    });
  }
  return {};
}

}  // namespace

Result<void> write_channel(ExportJob& job, bool as_geotiff) {
  const Grid& grid = job.ground.grid();
  const int inset = job.settings.channel == ExportSettings::Channel::paint ? 0 : 1;
  PostBox box = posts_in(grid, job.area);
  job.area = area_of(grid, box);
  box.max = {box.max.x - inset, box.max.y - inset};
  if (is_empty(box)) return fail("{}: the area holds no whole cell; widen it", job.name);
  if (box.max.x - box.min.x + 1 > max_pixels / (box.max.y - box.min.y + 1)) {
    return fail(ErrorCode::limit, "{}: would have more than {} pixels; choose a smaller --area",
                job.name, max_pixels);
  }
  const Window all = window_of(box);

  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  const GDALDatasetUniquePtr raster(
      driver("MEM").Create("", all.width, all.height, 1, GDT_Byte, nullptr));
  if (!raster) return finish(nullptr, job.name);
  for (int south = 0; south < all.height; south += tile_cells) {
    BERM_TRY(report(job.settings.progress, static_cast<double>(south) / all.height));
    const Window band{all.x, all.y + south, all.width, std::min(tile_cells, all.height - south)};
    std::vector<std::uint8_t> pixels(band.size());
    BERM_TRY(read_pixels(job, band, pixels));
    // A raster's first row is north, so the band is given from its last row back.
    const CPLErr status = raster->GetRasterBand(1)->RasterIO(
        GF_Write, 0, all.height - south - band.height, band.width, band.height,
        &pixels[band.size() - band.width], band.width, band.height, GDT_Byte, 1, -band.width);
    if (status != CE_None) return finish(nullptr, job.name);
  }
  if (!as_geotiff) return copy_to_png(*raster, gdal_path_of(job.path), job.name);

  BERM_TRY(place_on_map(
      *raster, job.ground,
      position_of(grid, {box.min.x, box.max.y}) + Vec2{0.5, 0.5} * (inset * grid.spacing)));
  const std::array<const char*, 3> options{"TILED=YES", "COMPRESS=DEFLATE", nullptr};
  return finish(GDALDatasetUniquePtr(driver("GTiff").CreateCopy(
                    gdal_path_of(job.path).c_str(), raster.get(), 1,
                    const_cast<char**>(options.data()), nullptr, nullptr)),
                job.name);
}

}  // namespace berm
