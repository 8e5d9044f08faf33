#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/units.hpp"
#include "formats/export/raster_files.hpp"
#include "formats/export/rasters.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/raster.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/sidecar.hpp"
#include "ground/height_range.hpp"

namespace berm {
namespace {

/// Far below any height, and exact as a float.
constexpr float geotiff_nodata = -999999;
constexpr int most_in_16_bits = 65535;

struct HeightFile {
  const Snapshot& ground;
  const RasterGrid& grid;
  HeightScale scale;
  RasterRows<std::int32_t> rows;
  /// Where to write it, and what to call it in messages.
  std::filesystem::path path;
  std::string name;

  std::uint16_t in_16_bits(std::int32_t mm) const {
    if (mm == no_data) return 0;
    // The slack rounds an exact half up, whatever the last bits of the division are.
    const std::int64_t value = round_to_int((to_metres(mm) - scale.offset) / scale.step + 1e-6);
    return static_cast<std::uint16_t>(
        std::clamp<std::int64_t>(value, scale.has_voids ? 1 : 0, most_in_16_bits));
  }

  float as_float(std::int32_t mm) const {
    const float none = grid.repeats_edges ? 0 : NAN;
    return mm == no_data ? none : static_cast<float>((to_metres(mm) - scale.offset) / scale.step);
  }
};

Result<void> write_geotiff(HeightFile& file) {
  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  const std::array<const char*, 6> options{"TILED=YES",   "COMPRESS=DEFLATE", "ZLEVEL=1",
                                           "PREDICTOR=3", "BIGTIFF=IF_SAFER", nullptr};
  constexpr int tiff_tile_rows = 256;
  const int columns = file.grid.columns;
  GDALDatasetUniquePtr tiff(driver("GTiff").Create(gdal_path_of(file.path).c_str(), columns,
                                                   file.grid.rows, 1, GDT_Float32,
                                                   const_cast<char**>(options.data())));
  if (!tiff) return finish(nullptr, file.name);

  BERM_TRY(place_on_map(*tiff, file.ground, file.grid));
  GDALRasterBand& band = *tiff->GetRasterBand(1);
  band.SetNoDataValue(geotiff_nodata);
  band.SetUnitType("m");
  std::vector<float> line(columns);
  BERM_TRY(
      file.rows.for_each([&](int index, std::span<const std::int32_t> heights) -> Result<void> {
        std::ranges::transform(heights, line.begin(), [](std::int32_t mm) {
          return mm == no_data ? geotiff_nodata : static_cast<float>(to_metres(mm));
        });
        if (index % tiff_tile_rows == 0) tiff->FlushCache();
        if (band.RasterIO(GF_Write, 0, index, columns, 1, line.data(), columns, 1, GDT_Float32, 0,
                          0) == CE_None)
          return {};
        return finish(nullptr, file.name);
      }));
  return finish(std::move(tiff), file.name);
}

Result<void> write_png16(HeightFile& file) {
  const auto read = [&](const Pixels& pixels, std::span<double> out) -> Result<void> {
    for (int y = pixels.row; y < pixels.row + pixels.height; ++y) {
      const auto heights = file.rows.row(y);
      BERM_TRY(heights);
      std::ranges::transform(heights->subspan(pixels.column, pixels.width),
                             &out[pixels.index(pixels.column, y)],
                             [&](std::int32_t mm) { return file.in_16_bits(mm); });
    }
    return {};
  };
  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  RasterDataset values({file.grid.columns, file.grid.rows, read}, GDT_UInt16);
  Result<void> written = copy_to_png(values, gdal_path_of(file.path), file.name);
  BERM_TRY(values.status());
  return written;
}

template <class T, T (HeightFile::*value_of)(std::int32_t) const>
Result<void> write_raw(HeightFile& file) {
  std::ofstream out(file.path, std::ios::binary);
  std::vector<T> line(file.grid.columns);
  BERM_TRY(
      file.rows.for_each([&](int /*index*/, std::span<const std::int32_t> heights) -> Result<void> {
        std::ranges::transform(heights, line.begin(),
                               [&](std::int32_t mm) { return (file.*value_of)(mm); });
        if (!out.write(reinterpret_cast<const char*>(line.data()), std::ssize(line) * sizeof(T)))
          return cannot_write(file.name);
        return {};
      }));
  out.close();
  if (!out) return cannot_write(file.name);
  return {};
}

Result<void> write_exr_heights(HeightFile& file) {
  return write_exr(file.grid, file.path, file.name,
                   [&](int index, std::span<float> line) -> Result<void> {
                     const auto heights = file.rows.row(index);
                     BERM_TRY(heights);
                     std::ranges::transform(*heights, line.begin(),
                                            [&](std::int32_t mm) { return file.as_float(mm); });
                     return {};
                   });
}

struct HeightFormat {
  enum class Values : std::uint8_t { metres, floats, whole };

  std::string_view extension;
  Result<void> (*write)(HeightFile&);
  Values values;
};

const HeightFormat* height_format_of(std::string_view extension) {
  using enum HeightFormat::Values;
  constexpr auto write_r16 = write_raw<std::uint16_t, &HeightFile::in_16_bits>;
  static constexpr std::array formats{
      HeightFormat{".tif", write_geotiff, metres},
      HeightFormat{".tiff", write_geotiff, metres},
      HeightFormat{".png", write_png16, whole},
      HeightFormat{".r16", write_r16, whole},
      HeightFormat{".raw", write_r16, whole},
      HeightFormat{".exr", write_exr_heights, floats},
      HeightFormat{".r32", write_raw<float, &HeightFile::as_float>, floats}};
  const auto* const found = std::ranges::find(formats, extension, &HeightFormat::extension);
  return found != formats.end() ? found : nullptr;
}

}  // namespace

bool is_height_raster(std::string_view extension) { return height_format_of(extension) != nullptr; }

Result<HeightScale> fit_height_scale(const Snapshot& ground, std::span<const RasterTile> tiles,
                                     std::string_view extension,
                                     const std::optional<std::array<double, 2>>& range,
                                     const Progress& progress) {
  using enum HeightFormat::Values;
  const HeightFormat::Values values = height_format_of(extension)->values;
  if (!range && values != whole) return HeightScale{};
  const auto [low, high] = range.value_or(std::array{0.0, 1.0});
  for (const double end : {low, high}) BERM_TRY(require_height("--range", end));
  if (low >= high) return fail("--range is {},{}; give the lower height first", low, high);

  HeightRange found;
  bool has_voids = false;
  const auto count = static_cast<double>(tiles.size());
  for (double done = 0; const RasterTile& tile : tiles) {
    RasterRows<std::int32_t> rows(ground, tile.grid,
                                  part_of(progress, done / count, (done + 1) / count));
    ++done;
    BERM_TRY(rows.for_each([&](int /*index*/, std::span<const std::int32_t> heights) {
      found.include(range_of(heights));
      has_voids = has_voids || std::ranges::count(heights, no_data) > 0;
      return Result<void>();
    }));
  }
  if (found.empty()) return fail("there is no ground in the area");
  if (!range) {
    // Steps of whole millimetres give back the very same heights, where there is room.
    const int steps = most_in_16_bits - (has_voids ? 1 : 0);
    const std::int32_t step = std::max(1, (found.high - found.low + steps - 1) / steps);
    return HeightScale{to_metres(step), to_metres(found.low - (has_voids ? step : 0)), has_voids};
  }
  if (to_metres(found.low) < low || to_metres(found.high) > high) {
    return fail(
        "the ground is from {} to {} m, so --range {},{} would clip it; widen it, as to "
        "{:.0f},{:.0f}",
        to_metres(found.low), to_metres(found.high), low, high,
        std::floor(std::min(low, to_metres(found.low))),
        std::ceil(std::max(high, to_metres(found.high))));
  }
  return HeightScale{(high - low) / (values == whole ? most_in_16_bits : 1), low, has_voids};
}

Result<void> add_heights(const Snapshot& ground, const RasterGrid& grid, const HeightScale& scale,
                         const std::filesystem::path& file, OutputSet& output,
                         const Progress& progress) {
  const HeightFormat& format = *height_format_of(lowercase(file.extension().string()));
  const Result<std::filesystem::path> path = output.stage(file);
  BERM_TRY(path);
  HeightFile own{ground, grid, scale, {ground, grid, progress}, *path, file.string()};
  BERM_TRY(format.write(own));
  if (format.values == HeightFormat::Values::metres) return {};
  const bool marks_voids = scale.has_voids && format.values == HeightFormat::Values::whole;
  return output.add(std::filesystem::path(file) += ".json",
                    format_sidecar({grid.columns,
                                    grid.rows,
                                    scale.step,
                                    scale.offset,
                                    marks_voids ? std::optional(0.0) : std::nullopt,
                                    grid.spacing,
                                    {grid.south_west.x, grid.south_west.y},
                                    ground.crs(),
                                    grid.is_south_first}));
}

}  // namespace berm
