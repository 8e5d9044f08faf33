#include <algorithm>
#include <cmath>

#include <berm/import.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/import/samples.hpp"

namespace berm {
namespace {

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

Result<World> import_into(const std::string& world_crs,
                          const std::vector<std::filesystem::path>& files,
                          const ImportSettings& settings, const Host& host) {
  const GdalScope gdal;
  const Log log = host.log ? host.log : [](std::string_view) {};
  // The passes that look over a source take no share of their own.
  double done = 0;
  ImportSettings own = settings;
  own.progress = [&](double share) {
    return static_cast<bool>(report(settings.progress, done = std::max(done, share)));
  };
  const Result<Samples> samples = open_samples(files, own, world_crs, log);
  BERM_TRY(samples);
  const Target& target = samples->target;
  std::vector<double> metres;
  bool source_failed = false;
  const auto read = [&](const Window& window, std::span<std::int32_t> out) {
    Result<void> status = read_millimetres(samples->heights, window, metres, out);
    source_failed = !status;
    return status;
  };
  Result<World> world = World::from_samples({.origin = target.origin,
                                             .columns = target.columns,
                                             .rows = target.rows,
                                             .sample_spacing = target.sample_spacing,
                                             .spacing = target.spacing,
                                             .crs = format_crs(target.crs),
                                             .recipe = settings.recipe,
                                             .seed = settings.seed,
                                             .read = read,
                                             .progress = own.progress},
                                            host);
  if (!world && !source_failed) return within(samples->name, world.error());
  return world;
}

Result<World> import_elevation(const std::vector<std::filesystem::path>& files,
                               const ImportSettings& settings, const Host& host) {
  return import_into("", files, settings, host);
}

}  // namespace berm
