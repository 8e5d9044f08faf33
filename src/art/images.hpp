#pragma once

#include <optional>
#include <span>

#include <berm/art.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"

namespace berm {

/// Of Textures::scale, in metres.
inline constexpr double least_texture_scale = 0.01;
inline constexpr double most_texture_scale = 1000;

/// Fails for a size past the limit, before anything need be read.
Result<void> require_image_size(std::int64_t width, std::int64_t height);
/// It has pixels, and as many as its size says.
Result<void> validate(const RgbaImage& image);

/// As it is stored; docs/format-parts.md gives the layout. The image is valid.
Bytes encode_image(const RgbaImage& image);
/// Safe on any bytes.
std::optional<RgbaImage> decode_image(std::span<const std::byte> bytes);

/// An image that repeats, at another size.
RgbaImage resampled(const RgbaImage& image, int width, int height);
/// The same shape, with neither side longer than `most_side`.
RgbaImage shrunk_to(RgbaImage image, int most_side);

double linear_from_srgb(std::uint8_t byte);
std::uint8_t srgb_from_linear(double share);

/// Linear red, green and blue, of an image in sRGB.
std::array<double, 3> mean_colour(const RgbaImage& image);

}  // namespace berm
