#include "base/require.hpp"

#include <cmath>
#include <cstdint>

#include <berm/grid.hpp>
#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/utf8.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr std::size_t max_name_bytes = 200;

bool is_printable(std::uint32_t code) { return code >= 0x20 && (code < 0x7F || code >= 0xA0); }

}  // namespace

Result<void> require_range(std::string_view what, double value, double least, double most) {
  if (!std::isfinite(value)) return fail("{} is {}; give a finite number", what, value);
  if (value >= least && value <= most) return {};
  return fail("{} is {}; it must be from {} to {}", what, value, least, most);
}

Result<void> require_within_limit(std::string_view what, double value, double least, double most) {
  Result<void> sound = require_range(what, value, least, most);
  // A negative length is a slip, and no question of size.
  if (sound || !std::isfinite(value) || (value <= 0 && least >= 0)) return sound;
  return Error{sound.error().message, ErrorCode::limit};
}

Result<void> require_height(std::string_view what, double metres) {
  return require_within_limit(what, metres, -limits::height, limits::height);
}

Result<void> require_spacing(std::string_view what, double metres) {
  return require_within_limit(what, metres, limits::min_spacing, limits::max_spacing);
}

Result<void> require_position(std::string_view what, Vec2 position) {
  for (const auto& [axis, value] : {std::pair('x', position.x), std::pair('y', position.y)}) {
    if (std::abs(value) <= limits::coordinate) continue;
    return require_within_limit(fmt::format("{} of {}", axis, what), value, -limits::coordinate,
                                limits::coordinate);
  }
  return {};
}

Result<void> require_position(std::string_view what, Vec3 position) {
  BERM_TRY(require_position(what, plan(position)));
  if (std::abs(position.z) <= limits::height) return {};
  return require_height(fmt::format("z of {}", what), position.z);
}

Result<void> require_area(std::string_view what, const Area& area) {
  BERM_TRY(require_position(what, area.min));
  BERM_TRY(require_position(what, area.max));
  if (area.min.x < area.max.x && area.min.y < area.max.y) return {};
  return fail("{} {},{},{},{} is empty; give the south-west corner, then the north-east one", what,
              area.min.x, area.min.y, area.max.x, area.max.y);
}

Result<void> require_corners(std::span<const Vec2> corners, std::size_t most) {
  if (corners.size() < 3 || corners.size() > most) {
    return fail(corners.size() > most ? ErrorCode::limit : ErrorCode::bad_input,
                "\"polygon\" has {} corners; it needs 3 to {}", corners.size(), most);
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (!require_position("", corners[i]))
      return require_position(fmt::format("corner {}", i + 1), corners[i]);
  }
  return {};
}

Result<void> require_heights(std::string_view what, std::span<const std::int32_t> values_mm,
                             std::int32_t least_mm, std::int32_t most_mm) {
  const auto wild = std::ranges::find_if(values_mm, [&](std::int32_t value) {
    return value != no_data && (value < least_mm || value > most_mm);
  });
  if (wild == values_mm.end()) return {};
  return fail(ErrorCode::limit, "{} has {} mm at index {}; each must be from {} to {}, or no_data",
              what, *wild, wild - values_mm.begin(), least_mm, most_mm);
}

Result<void> require_name(std::string_view what, std::string_view name) {
  if (name.empty()) return fail("{} is empty; give it some text", what);
  if (name.size() > max_name_bytes) {
    return fail(ErrorCode::limit, "{} is {} bytes long; the limit is {}", what, name.size(),
                max_name_bytes);
  }
  if (!is_utf8(name, is_printable))
    return fail("{} must be UTF-8 with no control characters", what);
  return {};
}

}  // namespace berm
