#pragma once

#include <optional>
#include <span>

#include <berm/art.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"

namespace berm {

inline constexpr std::size_t model_details = 4;

/// Fails for more vertices or triangles than a model may have.
Result<void> require_model_size(std::size_t vertices, std::size_t triangles);
/// It has triangles, every index is in its list, and every number is finite.
Result<void> validate(const TexturedModel& model);

/// Of the top of its finest detail, in metres; or its depth, if it hangs below its origin.
double height_of(const TexturedModel& model);

/// All but its images, as it is stored; docs/format-parts.md gives the layout.
Bytes encode_shape(const TexturedModel& model);
/// Safe on any bytes. It gives a valid model, or nothing.
std::optional<TexturedModel> decode_shape(std::span<const std::byte> bytes,
                                          std::vector<RgbaImage> images);

}  // namespace berm
