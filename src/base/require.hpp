#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

/// Checks of what users give. Each names the value as `what`, and refuses NaN and infinity.

namespace berm {

Result<void> require_range(std::string_view what, double value, double least, double most);
/// The same for one of Berm's limits, so that a number beyond it is ErrorCode::limit.
Result<void> require_within_limit(std::string_view what, double value, double least, double most);
Result<void> require_height(std::string_view what, double metres);
Result<void> require_spacing(std::string_view what, double metres);
Result<void> require_position(std::string_view what, Vec2 position);
Result<void> require_position(std::string_view what, Vec3 position);
Result<void> require_area(std::string_view what, const Area& area);

/// The corners of a "polygon": 3 to `most`, each a position.
Result<void> require_corners(std::span<const Vec2> corners, std::size_t most);

/// Each is `no_data`, or from `least_mm` to `most_mm`.
Result<void> require_heights(std::string_view what, std::span<const std::int32_t> values_mm,
                             std::int32_t least_mm, std::int32_t most_mm);

/// 1 to 200 bytes of UTF-8, with no control characters.
Result<void> require_name(std::string_view what, std::string_view name);

}  // namespace berm
