#pragma once

#include <span>

#include "formats/import/target.hpp"

namespace berm {

/// The sources, resampled onto the target's grid by GDAL's cubic convolution. Samples with no data
/// take no part in it. Where sources overlap, the later wins.
Raster warped(std::span<const Source> sources, const Target& target);

}  // namespace berm
