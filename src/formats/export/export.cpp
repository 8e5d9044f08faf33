#include <algorithm>
#include <array>
#include <cmath>

#include <berm/tileset.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/pieces.hpp"
#include "formats/export/rasters.hpp"
#include "formats/export/writers.hpp"
#include "world/extent.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

struct Format {
  std::string_view extension;
  Result<void> (*write)(ExportJob&);
  bool is_mesh = false;
};

constexpr std::array formats{Format{".glb", write_glb, true}, Format{".obj", write_obj, true},
                             Format{".geojson", write_geojson}, Format{".csv", write_quantities}};

/// Floats hold a millimetre no further from zero than this.
constexpr double farthest_without_origin = 10e3;

Vec3 origin_for(const Area& area) {
  if (std::max({-area.min.x, -area.min.y, area.max.x, area.max.y}) <= farthest_without_origin)
    return {};
  const Vec2 kilometres = centre(area) * 0.001;
  // Adding zero drops the sign of a negative zero.
  return {1000 * std::round(kilometres.x) + 0, 1000 * std::round(kilometres.y) + 0, 0};
}

/// Refuses the settings that a format has no use for.
Result<void> require_fit(const Snapshot& ground, std::string_view extension, bool is_mesh,
                         const ExportSettings& settings) {
  if (settings.viewer && !is_mesh)
    return fail("only a mesh has levels of detail; leave out the eye, or export a mesh");
  if (settings.origin && !is_mesh)
    return fail("only a .glb or an .obj has an origin of its own; leave it out");
  if (settings.error && !is_mesh) return fail("--error is for a .glb or an .obj; leave it out");
  if (settings.error && settings.viewer)
    return fail("--error holds everywhere, and --eye from one place; give one");
  if (settings.error) BERM_TRY(require_range("--error", *settings.error, 0.001, 1000));
  if (!ground.has_ground() && !is_mesh)
    return fail("a world of blocks has no ground; export a .glb or an .obj");
  if (!settings.with_ground && !is_mesh) return fail("only a mesh can leave out the ground");
  if (const std::string_view flag = raster_flag_in(settings);
      !flag.empty() && !is_height_raster(extension))
    return fail("{} is for a raster; leave it out", flag);
  if (settings.channel == ExportSettings::Channel::heights) return {};
  if (!extension.starts_with(".tif") && extension != ".png")
    return fail("only a .tif or a .png can hold a channel other than heights");
  if (settings.range) return fail("--range is for heights; leave it out");
  return {};
}

Result<Exported> add_rasters(const Snapshot& ground, const Area& area,
                             const std::filesystem::path& file, const ExportSettings& settings,
                             OutputSet& output) {
  const auto named = [&](const Error& error) {
    return error.code == ErrorCode::cancelled ? error : within(file.string(), error);
  };
  const Result<RasterGrid> whole = raster_grid_for(ground, area, settings);
  if (!whole) return named(whole.error());
  const auto tiles =
      settings.size ? cut_into_tiles(*whole, *settings.size) : std::vector{RasterTile{*whole}};
  if (!tiles) return named(tiles.error());
  const auto name_of_tile = [&](const RasterTile& tile) {
    std::filesystem::path name = file.parent_path() / file.stem();
    name += fmt::format("_x{}_y{}", tile.x, tile.y);
    return tiles->size() == 1 ? file : name += file.extension();
  };
  for (const RasterTile& tile : *tiles)
    BERM_TRY(require_replaceable(name_of_tile(tile), settings.replace));
  const bool is_of_heights = settings.channel == ExportSettings::Channel::heights;
  const Result<HeightScale> scale =
      is_of_heights ? fit_height_scale(ground, *tiles, lowercase(file.extension().string()),
                                       settings.range, part_of(settings.progress, 0, 0.3))
                    : HeightScale{};
  if (!scale) return named(scale.error());
  Exported exported{.area = whole->area()};
  const double share = 0.7 / static_cast<double>(tiles->size());
  ExportSettings own = settings;
  for (double done = 0.3; const RasterTile& tile : *tiles) {
    own.progress = part_of(settings.progress, done, std::min(1.0, done + share));
    done += share;
    BERM_TRY(is_of_heights
                 ? add_heights(ground, tile.grid, *scale, name_of_tile(tile), output, own.progress)
                 : add_channel(ground, tile.grid, own, name_of_tile(tile), output));
    exported.area = joined(exported.area, tile.grid.area());
  }
  return exported;
}

Result<Exported> add_file(const Snapshot& ground, const Area& area,
                          const std::filesystem::path& file, const Format& format,
                          const ExportSettings& settings, OutputSet& output) {
  const Result<std::filesystem::path> path = output.stage(file);
  BERM_TRY(path);
  const ExportArt art(ground);
  ExportJob job{ground, area, settings, file.string(), *path, art};
  job.stem = Makeup{.thing = file.stem().string()}.name({});
  job.origin = settings.origin.value_or(origin_for(area));
  BERM_TRY(format.write(job));
  for (const auto& [ending, bytes] : job.companions)
    BERM_TRY(output.add(file.parent_path() / (job.stem + ending), bytes));
  return Exported{
      {}, job.area, format.is_mesh ? std::optional(job.origin) : std::nullopt, job.triangles};
}

}  // namespace

std::string_view raster_flag_in(const ExportSettings& settings) {
  if (settings.range) return "--range";
  if (settings.spacing) return "--spacing";
  if (settings.size) return "--size";
  return settings.flip ? "--flip" : "";
}

Result<Area> area_to_export(const Snapshot& ground, const ExportSettings& settings) {
  const Result<const Content*> content = View::of(ground).whole_content();
  BERM_TRY(content);
  const Result<Area> asked = settings.area ? *settings.area : content_area_of(**content);
  BERM_TRY(asked);
  const Area& area = *asked;
  BERM_TRY(require_area("the area", area));
  const std::optional<Area> bounds = ground.bounds();
  if (!bounds) return area;
  if (overlap(area, *bounds)) return shared(area, *bounds);
  return fail(
      "the area {},{},{},{} misses the world's data, which cover {:.0f},{:.0f},{:.0f},{:.0f}",
      area.min.x, area.min.y, area.max.x, area.max.y, bounds->min.x, bounds->min.y, bounds->max.x,
      bounds->max.y);
}

ExportSettings for_surface(const Snapshot& ground, ExportSettings settings) {
  const Surface surface = View::of(ground).surface();
  if (settings.with_ground && (surface == Surface::natural || surface == Surface::water)) {
    settings.with_structures = settings.with_instances = settings.with_blocks =
        settings.with_water = false;
  }
  return settings;
}

Result<Exported> export_ground(const Snapshot& ground, const std::filesystem::path& file,
                               const ExportSettings& settings) {
  if (settings.engine) return export_for_engine(ground, file, settings);
  const std::string extension = lowercase(file.extension().string());
  if (extension == ".json") {
    const Result<Tileset> tileset = Tileset::plan(ground, file, settings);
    BERM_TRY(tileset);
    return tileset->finish(settings.progress);
  }
  const auto* const format = std::ranges::find(formats, extension, &Format::extension);
  const bool is_raster = is_height_raster(extension);
  if (format == formats.end() && !is_raster) {
    return fail(
        "{}: cannot export to {}; end the name in .tif, .png, .r16, .raw, .r32, .exr, .glb, .obj, "
        ".geojson or .csv, or for 3D Tiles in .json; or for a folder give --for",
        file.string(), quote(extension));
  }
  if (const Result<void> fits =
          require_fit(ground, extension, !is_raster && format->is_mesh, settings);
      !fits)
    return within(file.string(), fits.error());
  BERM_TRY(require_position("the origin", settings.origin.value_or(Vec3{})));
  const Result<Area> area = area_to_export(ground, settings);
  BERM_TRY(area);

  ExportSettings own = for_surface(ground, settings);
  own.progress = part_of(settings.progress, 0, 0.99);
  OutputSet output(settings.replace);
  Result<Exported> exported = is_raster ? add_rasters(ground, *area, file, own, output)
                                        : add_file(ground, *area, file, *format, own, output);
  BERM_TRY(exported);
  Result<std::vector<std::filesystem::path>> files = output.commit(settings.progress);
  BERM_TRY(files);
  exported->files = std::move(*files);
  return exported;
}

}  // namespace berm
