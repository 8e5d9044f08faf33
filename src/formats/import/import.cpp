// Importing is a chain of rasters, each read in windows by the next, so no stage holds a whole
// file: stored values -> metres and voids -> mosaic -> voids filled -> resampled -> millimetres.

#include <algorithm>
#include <cmath>

#include <berm/import.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/fill.hpp"
#include "formats/import/mosaic.hpp"
#include "formats/import/warp.hpp"

namespace berm {
namespace {

Result<void> validate(const ImportSettings& settings) {
  BERM_TRY(require_spacing("--spacing", settings.spacing.value_or(1)));
  BERM_TRY(require_range("--z-scale", settings.z_scale.value_or(1), -1e6, 1e6));
  BERM_TRY(require_range("--z-offset", settings.z_offset.value_or(0), -1e9, 1e9));
  if (settings.z_scale == 0)
    return fail("--z-scale is 0, which would flatten the ground; give the metres in one unit");
  if (const Result<Crs> crs = parse_crs(settings.crs); !crs) return within("--crs", crs.error());
  return {};
}

Result<std::vector<Source>> open_sources(const std::vector<std::filesystem::path>& paths,
                                         const ImportSettings& settings, const Log& log) {
  if (paths.empty()) return fail("there are no files to import");
  std::vector<Source> sources;
  for (const std::filesystem::path& path : paths) {
    const Result<std::vector<LocalFile>> files = rasters_in(path, log);
    BERM_TRY(files);
    for (const LocalFile& file : *files) {
      Result<Source> source = open_source(file, settings, log);
      BERM_TRY(source);
      if (!sources.empty() && sources.back().transform == source->transform) {
        log(fmt::format("{}: lies in the same place as {}, and goes over it", file.name,
                        sources.back().name));
      }
      sources.push_back(std::move(*source));
    }
  }
  return join_aligned(std::move(sources));
}

/// Windows run from the south, and rasters from the north.
Result<void> read_millimetres(const Raster& raster, const Window& window,
                              std::vector<double>& metres, std::span<std::int32_t> out) {
  const Pixels pixels{static_cast<int>(window.x),
                      static_cast<int>(raster.rows - window.y - window.height), window.width,
                      window.height};
  metres.resize(pixels.size());
  BERM_TRY(raster.read(pixels, metres));
  const auto width = static_cast<std::size_t>(window.width);
  for (std::size_t first = 0; first < metres.size(); first += width) {
    std::ranges::transform(std::span(metres).subspan(first, width),
                           &out[metres.size() - first - width], [](double height) {
                             return std::isnan(height) ? no_data
                                                       : static_cast<std::int32_t>(to_mm(height));
                           });
  }
  return {};
}

}  // namespace

Result<World> import_elevation(const std::vector<std::filesystem::path>& files,
                               const ImportSettings& settings, const Host& host) {
  const GdalScope gdal;
  const Log log = host.log ? host.log : [](std::string_view) {};
  BERM_TRY(validate(settings));
  Result<std::vector<Source>> sources = open_sources(files, settings, log);
  BERM_TRY(sources);
  const Result<Target> target = choose_target(*sources, settings, log);
  BERM_TRY(target);

  double done = 0;
  for (Source& source : *sources) {
    source.heights = with_voids_filled(source, settings.fill, log,
                                       [&] { return report(settings.progress, done); });
  }
  const Raster samples = target->resampled ? warped(*sources, *target) : sources->front().heights;
  std::vector<double> metres;
  bool source_failed = false;
  Result<World> world =
      World::from_samples({.origin = target->origin,
                           .columns = target->columns,
                           .rows = target->rows,
                           .sample_spacing = target->sample_spacing,
                           .spacing = target->spacing,
                           .crs = format_crs(target->crs),
                           .recipe = settings.recipe,
                           .seed = settings.seed,
                           .read =
                               [&](const Window& window, std::span<std::int32_t> out) {
                                 Result<void> read = read_millimetres(samples, window, metres, out);
                                 source_failed = !read;
                                 return read;
                               },
                           .progress =
                               [&](double share) {
                                 return static_cast<bool>(report(settings.progress, done = share));
                               }},
                          host);
  if (!world && !source_failed) return within(sources->front().name, world.error());
  return world;
}

}  // namespace berm
