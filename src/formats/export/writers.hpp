#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include <berm/export.hpp>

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
  /// A writer that needs a sidecar puts its text here.
  std::string sidecar;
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
};

/// What the settings ask for, cut down to the world's bounds.
Result<Area> area_to_export(const Snapshot& ground, const ExportSettings& settings);

/// Nothing stands on the natural surface or the water, so a mesh of those holds them alone.
ExportSettings for_surface(const Snapshot& ground, ExportSettings settings);

Result<void> write_geotiff(ExportJob& job);
Result<void> write_png16(ExportJob& job);
Result<void> write_r16(ExportJob& job);
Result<void> write_channel(ExportJob& job, bool as_geotiff);
Result<void> write_geojson(ExportJob& job);
Result<void> write_quantities(ExportJob& job);
Result<void> write_glb(ExportJob& job);
/// Where it would be empty, this one writes nothing and says so.
Result<bool> try_glb(ExportJob& job);
Result<void> write_obj(ExportJob& job);

}  // namespace berm
