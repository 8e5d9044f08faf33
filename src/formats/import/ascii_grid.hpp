#pragma once

#include <gdal_priv.h>

#include <berm/result.hpp>

namespace berm {

/// GDAL reads a word in the body of an ASCII grid as zero, which would be a pit. This names the
/// first such word and its line. Other formats pass.
Result<void> require_numbers_in_grid(GDALDataset& dataset);

}  // namespace berm
