#pragma once

#include "formats/import/source.hpp"

namespace berm {

/// The raster with its voids filled smoothly from their rims, as `fill` asks. The voids are found
/// and counted, in the log, when a read first meets one: a raster without any is read only once.
Raster with_voids_filled(const Raster& raster, const std::string& name, ImportSettings::Fill fill,
                         const Log& log);

}  // namespace berm
