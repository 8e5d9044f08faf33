#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include <berm/geometry.hpp>

namespace berm {

inline constexpr double mm_per_metre = 1000;
inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// Rounds down, without the library call that std::floor is on a baseline processor.
inline std::int64_t floor_to_int(double value) {
  const auto truncated = static_cast<std::int64_t>(value);
  return truncated - static_cast<std::int64_t>(static_cast<double>(truncated) > value);
}

inline std::int64_t ceil_to_int(double value) { return -floor_to_int(-value); }

/// Halves go up, so that shifting a value by a whole number shifts the result by the same.
inline std::int64_t round_to_int(double value) { return floor_to_int(value + 0.5); }

inline std::int64_t to_mm(double metres) { return round_to_int(metres * mm_per_metre); }

/// A division, so that 4667 becomes the double nearest to 4.667.
template <class Number>
double to_metres(Number mm) {
  return static_cast<double>(mm) / mm_per_metre;
}

inline double rounded_mm(double metres) { return static_cast<double>(to_mm(metres)); }
inline Vec2 rounded_mm(Vec2 metres) { return {rounded_mm(metres.x), rounded_mm(metres.y)}; }
inline Vec2 in_metres(Vec2 mm) { return {to_metres(mm.x), to_metres(mm.y)}; }

/// 1, 2 or 5 times a power of ten, and at least `least`. For pictures only: it uses the maths
/// library.
inline double round_interval(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/// Division that rounds down; `divisor` is positive.
inline std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor - static_cast<std::int64_t>(value % divisor < 0);
}

}  // namespace berm
