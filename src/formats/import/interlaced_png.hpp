#pragma once

#include <gdal_priv.h>

#include "formats/gdal/raster.hpp"

namespace berm {

/// Some versions of GDAL, 3.6.2 among them, swap the bytes of an interlaced PNG of 16 bits. If this
/// is one of those, and such a file, `values` is made to swap them back.
void mend_interlaced_png(GDALDataset& dataset, Raster& values);

}  // namespace berm
