#pragma once

#include "formats/import/source.hpp"

namespace berm {

/// A file's values in metres, with NaN for its voids, declared or not. Its errors start with
/// `name`.
Raster heights_in_metres(const StoredRaster& stored, const ImportSettings& settings,
                         const std::string& name, const Log& log);

}  // namespace berm
