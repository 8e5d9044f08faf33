// Class, holes and weights as rasters of 8 bits.

#include <algorithm>

#include "base/spelling.hpp"
#include "formats/export/raster_files.hpp"
#include "formats/export/rasters.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

/// Such a raster is made in memory.
constexpr std::size_t max_pixels = std::size_t{1} << 28U;

Result<void> require_plane(const RasterGrid& grid) {
  if (grid.size() == 0) return fail("the area holds no whole cell; widen it");
  if (grid.size() <= max_pixels) return {};
  return fail(ErrorCode::limit,
              "would have more than {} pixels; choose a smaller --area, or give --size",
              max_pixels);
}

template <class T, class ByteOf>
Result<BytePlane> read_plane(const Snapshot& ground, const RasterGrid& grid,
                             const Progress& progress, ByteOf byte_of) {
  BERM_TRY(require_plane(grid));
  BytePlane plane;
  plane.reserve(grid.size());
  BERM_TRY(
      RasterRows<T>(ground, grid, progress).for_each([&](int /*index*/, std::span<const T> values) {
        for (const T& value : values) plane.push_back(static_cast<std::uint8_t>(byte_of(value)));
        return Result<void>();
      }));
  return plane;
}

int weight_in(const auto& numbers, const std::array<std::uint8_t, 4>& weights, std::size_t number) {
  const auto* const place = std::ranges::find(numbers, number);
  return place != numbers.end() ? weights[place - numbers.begin()] : 0;
}

Result<BytePlane> read_channel(const Snapshot& ground, const RasterGrid& grid,
                               const ExportSettings& settings) {
  using enum ExportSettings::Channel;
  if (settings.channel == holes) return read_hole_plane(ground, grid, settings.progress);
  if (settings.channel == ground_class)
    return read_plane<GroundClass>(ground, grid, settings.progress, std::identity());
  if (settings.channel == painted) {
    const Result<std::size_t> layer =
        find_name("paint layer", settings.layer, ground.paint_layers());
    BERM_TRY(layer);
    return read_plane<PaintMix>(ground, grid, settings.progress, [&](const PaintMix& mix) {
      return weight_in(mix.layers, mix.weights, *layer);
    });
  }
  const Result<std::size_t> material =
      find_name("paint layer", settings.layer, ground.ground_materials());
  BERM_TRY(material);
  return read_plane<MaterialMix>(ground, grid, settings.progress, [&](const MaterialMix& mix) {
    return weight_in(mix.materials, mix.weights, *material);
  });
}

}  // namespace

Result<BytePlane> read_hole_plane(const Snapshot& ground, const RasterGrid& grid,
                                  const Progress& progress) {
  return read_plane<std::uint8_t>(ground, grid, progress,
                                  [](std::uint8_t hole) { return hole * 255; });
}

Result<std::map<std::uint16_t, BytePlane>> read_weights(const Snapshot& ground,
                                                        const RasterGrid& grid,
                                                        const Progress& progress) {
  BERM_TRY(require_plane(grid));
  std::vector<BytePlane> planes(ground.ground_materials().size());
  std::size_t pixel = 0;
  BERM_TRY(RasterRows<MaterialMix>(ground, grid, progress)
               .for_each([&](int /*index*/, std::span<const MaterialMix> mixes) {
                 for (const auto& [materials, weights] : mixes) {
                   for (std::size_t i = 0; i < weights.size() && weights[i] > 0; ++i) {
                     planes[materials[i]].resize(grid.size());
                     planes[materials[i]][pixel] = weights[i];
                   }
                   ++pixel;
                 }
                 return Result<void>();
               }));
  std::map<std::uint16_t, BytePlane> shown;
  for (std::size_t material = 0; material < planes.size(); ++material) {
    if (!planes[material].empty())
      shown[static_cast<std::uint16_t>(material)] = std::move(planes[material]);
  }
  return shown;
}

Result<void> add_channel(const Snapshot& ground, const RasterGrid& posts,
                         const ExportSettings& settings, const std::filesystem::path& file,
                         OutputSet& output) {
  using enum ExportSettings::Channel;
  const bool is_of_cells = settings.channel == holes || settings.channel == ground_class;
  const RasterGrid grid = is_of_cells ? posts.cells() : posts;
  const Result<std::filesystem::path> path = output.stage(file);
  BERM_TRY(path);
  const Result<BytePlane> plane = read_channel(ground, grid, settings);
  if (!plane) {
    return plane.error().code == ErrorCode::cancelled ? plane.error()
                                                      : within(file.string(), plane.error());
  }

  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  const GDALDatasetUniquePtr raster = picture_of(*plane, grid.columns, grid.rows);
  if (!raster) return finish(nullptr, file.string());
  if (lowercase(file.extension().string()) == ".png")
    return copy_to_png(*raster, gdal_path_of(*path), file.string());
  BERM_TRY(place_on_map(*raster, ground, grid));
  const std::array<const char*, 3> options{"TILED=YES", "COMPRESS=DEFLATE", nullptr};
  return finish(GDALDatasetUniquePtr(driver("GTiff").CreateCopy(
                    gdal_path_of(*path).c_str(), raster.get(), 1,
                    const_cast<char**>(options.data()), nullptr, nullptr)),
                file.string());
}

}  // namespace berm
