#pragma once

#include <optional>

#include <berm/host.hpp>

#include "formats/gdal/raster.hpp"

namespace berm {

/// The raster with NaN for the values that are plainly no part of its ground. A read fails where a
/// value could be a void or a height. `metres_in_unit` is not set for a heightmap, whose units may
/// be anything and whose ground need not be like the Earth's.
Raster without_undeclared_voids(const Raster& values, std::optional<double> metres_in_unit,
                                const Log& log);

}  // namespace berm
