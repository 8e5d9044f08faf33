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

constexpr std::array formats{Format{".tif", write_geotiff},     Format{".tiff", write_geotiff},
                             Format{".png", write_png16},       Format{".r16", write_r16},
                             Format{".glb", write_glb, true},   Format{".obj", write_obj, true},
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

}  // namespace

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
  if (settings.with_ground && (surface == Surface::natural || surface == Surface::water))
    settings.with_structures = settings.with_instances = settings.with_blocks = false;
  return settings;
}

Result<Exported> export_ground(const Snapshot& ground, const std::filesystem::path& file,
                               const ExportSettings& settings) {
  const std::string extension = lowercase(file.extension().string());
  if (extension == ".json") {
    const Result<Tileset> tileset = Tileset::plan(ground, file, settings);
    BERM_TRY(tileset);
    return tileset->finish(settings.progress);
  }
  const auto* const format = std::ranges::find(formats, extension, &Format::extension);
  if (format == formats.end()) {
    return fail(
        "{}: cannot export to {}; end the name in .tif, .png, .r16, .glb, .obj, .geojson or .csv, "
        "or for 3D Tiles in .json",
        file.string(), quote(extension));
  }
  if (settings.viewer && !format->is_mesh) {
    return fail("{}: only a mesh has levels of detail; leave out the eye, or export a mesh",
                file.string());
  }
  if (settings.origin && !format->is_mesh)
    return fail("{}: only a .glb or an .obj has an origin of its own; leave it out", file.string());
  BERM_TRY(require_position("the origin", settings.origin.value_or(Vec3{})));
  if (!ground.has_ground() && !format->is_mesh)
    return fail("{}: a world of blocks has no ground; export a .glb or an .obj", file.string());
  if (!settings.with_ground && !format->is_mesh)
    return fail("{}: only a mesh can leave out the ground", file.string());
  const bool of_heights = settings.channel == ExportSettings::Channel::heights;
  if (!of_heights && format->write != write_geotiff && format->write != write_png16)
    return fail("{}: only a .tif or a .png can hold a channel other than heights", file.string());
  const Result<Area> area = area_to_export(ground, settings);
  BERM_TRY(area);

  Result<StagedFile> staged = stage_output(file, settings.replace);
  BERM_TRY(staged);
  ExportSettings own = for_surface(ground, settings);
  own.progress = part_of(settings.progress, 0, 0.99);
  ExportJob job{ground, *area, own, file.string(), staged->path(), {}};
  job.stem = Makeup{.thing = file.stem().string()}.name({});
  job.origin = settings.origin.value_or(origin_for(*area));
  BERM_TRY(of_heights ? format->write(job) : write_channel(job, extension != ".png"));
  Exported exported{{file}, job.area};
  if (format->is_mesh) exported.origin = job.origin;
  std::vector<StagedFile> others;
  const auto stage = [&](const std::filesystem::path& path,
                         std::string_view bytes) -> Result<void> {
    Result<StagedFile> other = stage_output(exported.files.emplace_back(path), settings.replace);
    BERM_TRY(other);
    other->close();
    return others.emplace_back(std::move(*other)).write(bytes);
  };
  if (!job.sidecar.empty()) BERM_TRY(stage(std::filesystem::path(file) += ".json", job.sidecar));
  for (const auto& [ending, bytes] : job.companions) {
    BERM_TRY(stage(file.parent_path() / (job.stem + ending), bytes));
  }
  BERM_TRY(report(settings.progress, 1));
  BERM_TRY(commit_output(*staged, file));
  for (StagedFile& other : others) {
    BERM_TRY(other.commit());
  }
  return exported;
}

}  // namespace berm
