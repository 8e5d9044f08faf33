#pragma once

#include <gdal_priv.h>

#include <berm/result.hpp>

namespace berm {

/// GDAL 3.6 swaps the bytes of an interlaced PNG of 16 bits, so libspng decodes such a file. This
/// gives the same dataset in memory with those pixels, and any other dataset as it is.
Result<GDALDatasetUniquePtr> with_interlaced_png_decoded(GDALDatasetUniquePtr dataset);

}  // namespace berm
