#pragma once

#include <optional>
#include <string_view>

namespace berm {

inline constexpr double international_foot = 0.3048;
inline constexpr double survey_foot = 1200.0 / 3937;

struct LengthUnit {
  double metres = 1;
  /// Whether it is a foot, and does not say which. The two differ by two parts in a million, which
  /// is nothing in a height, and metres in a map's coordinates.
  bool is_either_foot = false;
};

/// The unit that some words name, such as "mm", "US survey foot" or "m a.s.l.".
std::optional<LengthUnit> length_unit_in(std::string_view words);

}  // namespace berm
