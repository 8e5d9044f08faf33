#pragma once

#include "formats/import/target.hpp"

namespace berm {

/// Elevation files as one grid of heights in metres. It is read while a GdalScope lives.
struct Samples {
  /// What to call the files in a message.
  std::string name;
  Target target;
  Raster heights;
};

/// Unless `world_crs` is empty, the grid is in that system whatever the settings say.
Result<Samples> open_samples(const std::vector<std::filesystem::path>& files,
                             const ImportSettings& settings, const std::string& world_crs,
                             const Log& log);

/// As import_elevation, with the same `world_crs`.
Result<World> import_into(const std::string& world_crs,
                          const std::vector<std::filesystem::path>& files,
                          const ImportSettings& settings, const Host& host);

}  // namespace berm
