#pragma once

#include <span>

#include <gdal_priv.h>

#include <berm/art.hpp>
#include <berm/result.hpp>

namespace berm {

/// Of a grey, indexed or colour picture, whose size has been checked. A GdalScope must be open.
Result<RgbaImage> pixels_of(GDALDataset& picture);

/// As read_image, for the bytes of such a file.
Result<RgbaImage> image_in(std::span<const unsigned char> bytes);

}  // namespace berm
