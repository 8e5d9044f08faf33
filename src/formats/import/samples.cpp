// Importing is a chain of rasters, each read in windows by the next, so no stage holds a whole
// file: stored values -> metres and voids -> mosaic -> resampled -> voids filled. Voids are filled
// after sources are merged, so that one source's void shows another's ground. A lone source is
// filled before it is resampled, on its own grid.

#include "formats/import/samples.hpp"

#include <algorithm>
#include <set>

#include "base/require.hpp"
#include "base/try.hpp"
#include "formats/import/archive.hpp"
#include "formats/import/fill.hpp"
#include "formats/import/georeference.hpp"
#include "formats/import/mosaic.hpp"
#include "formats/import/tile_set.hpp"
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

Result<void> add_sources(const std::filesystem::path& path, ImportSettings settings, const Log& log,
                         std::vector<Source>& sources) {
  const Result<std::vector<LocalFile>> files = rasters_in(path, settings.select, log);
  BERM_TRY(files);
  const bool is_selected = !settings.select.empty();
  if (files->front().is_selected) settings.select.clear();
  for (const LocalFile& file : *files) {
    Result<Source> source = open_source(file, settings, log);
    BERM_TRY(source);
    sources.push_back(std::move(*source));
  }
  if (is_selected) return {};
  return require_one_kind(path, *files, std::span(sources).last(files->size()));
}

Result<std::vector<Source>> open_sources(const std::vector<std::filesystem::path>& paths,
                                         const ImportSettings& settings, const Log& log) {
  if (paths.empty()) return fail("there are no files to import");
  std::vector<Source> sources;
  // What is said of the first tile of a set goes for the others. A source keeps its Log.
  const auto said = std::make_shared<std::set<std::string, std::less<>>>();
  const Log once = [said, log](std::string_view line) {
    const std::size_t note = std::min(line.find(": is a heightmap"), line.find(": taking it for"));
    if (note == std::string_view::npos || said->emplace(line.substr(note)).second) log(line);
  };
  for (const std::filesystem::path& path : paths) {
    BERM_TRY(add_sources(path, settings, once, sources));
  }
  BERM_TRY(require_one_datum(sources, settings));
  if (is_tile_set(sources)) {
    BERM_TRY(place_tiles(sources, settings, log));
  } else if (const auto loose = std::ranges::find_if(sources, &Source::is_heightmap);
             loose != sources.end() && sources.size() > 1) {
    return fail(
        "{}: has no coordinates, so no place in a mosaic; import it alone, or name the tiles of a "
        "set like isle_x0_y0",
        loose->name);
  }
  for (std::size_t i = 1; i < sources.size(); ++i) {
    if (sources[i].transform != sources[i - 1].transform) continue;
    log(fmt::format("{}: lies in the same place as {}, and goes over it", sources[i].name,
                    sources[i - 1].name));
  }
  return join_aligned(std::move(sources));
}

}  // namespace

Result<Samples> open_samples(const std::vector<std::filesystem::path>& files,
                             const ImportSettings& settings, const std::string& world_crs,
                             const Log& log) {
  BERM_TRY(validate(settings));
  Result<std::vector<Source>> sources = open_sources(files, settings, log);
  BERM_TRY(sources);
  const Result<Crs> crs =
      world_crs.empty() ? choose_crs(*sources, settings, log) : parse_crs(world_crs);
  BERM_TRY(crs);
  const Result<Target> target = choose_target(*sources, *crs, settings, log);
  BERM_TRY(target);

  const ImportSettings::Fill fill = settings.fill.value_or(ImportSettings::Fill::interior);
  Source& first = sources->front();
  if (sources->size() > 1) {
    const std::string name = "the mosaic";
    return Samples{name, *target, with_voids_filled(warped(*sources, *target), name, fill, log)};
  }
  first.heights = with_voids_filled(first.heights, first.name, fill, log);
  return Samples{first.name, *target,
                 target->resampled ? warped(*sources, *target) : first.heights};
}

}  // namespace berm
