#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include <berm/export.hpp>

#include "formats/export/export_art.hpp"
#include "formats/export/output_file.hpp"

namespace berm {

/// One export, with its area settled.
struct ExportJob {
  const Snapshot& ground;
  Area area;
  const ExportSettings& settings;
  /// What to call the file in messages.
  std::string name;
  /// Where to write it.
  const std::filesystem::path& path;
  /// Of a mesh.
  const ExportArt& art;
  /// The bytes of any other files that go beside it, by what follows `stem` in their names.
  std::map<std::string, std::string> companions;
  /// Its name with no folder, extension or white space.
  std::string stem;
  /// Of a mesh that has no viewer.
  int level = 0;
  /// Of a tileset's node: all that is exported.
  std::optional<Area> whole{};
  /// Of a mesh: the point of the world that is zero in the file.
  Vec3 origin{};
  /// Of a node of a tileset on the globe: where a point of the world lies in the file.
  std::function<Vec3(Vec3)> curvature{};
  /// Its writer counts those of the ground here.
  std::int64_t triangles = 0;
  /// And here the lowest and highest points of its skirts and its water.
  std::array<double, 2> other_heights{HUGE_VAL, -HUGE_VAL};

  /// Whether its ground has one picture from above, and not a repeating texture for each material.
  bool has_colour_map() const { return whole || settings.error; }
};

/// What the settings ask for, cut down to the world's bounds.
Result<Area> area_to_export(const Snapshot& ground, const ExportSettings& settings);

/// The first of the settings that are given and that only a raster has, by its flag; or empty.
std::string_view raster_flag_in(const ExportSettings& settings);

/// Nothing stands on the natural surface or the water, so a mesh of those holds them alone.
ExportSettings for_surface(const Snapshot& ground, ExportSettings settings);

Result<void> write_geojson(ExportJob& job);
Result<void> write_quantities(ExportJob& job);
Result<void> write_glb(ExportJob& job);
/// Where it would be empty, this one writes nothing and says so.
Result<bool> try_glb(ExportJob& job);
Result<void> write_obj(ExportJob& job);

/// For ExportSettings::engine.
Result<Exported> export_for_engine(const Snapshot& ground, const std::filesystem::path& folder,
                                   const ExportSettings& settings);

}  // namespace berm
