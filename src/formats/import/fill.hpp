#pragma once

#include "formats/import/source.hpp"

namespace berm {

/// The source with its voids filled smoothly from their rims, as `fill` asks. The voids are found
/// and counted, in the log, when a read first meets one: a source without any is read only once.
Raster with_voids_filled(const Source& source, ImportSettings::Fill fill, const Log& log,
                         const std::function<Result<void>()>& keep_going);

}  // namespace berm
