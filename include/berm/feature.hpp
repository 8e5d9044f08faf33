#pragma once

#include <cstdint>
#include <string>

#include <berm/geometry.hpp>

/// What a snapshot tells of its features.

namespace berm {

/// One entry of the feature stack.
struct FeatureInfo {
  std::string name{};
  /// "corridor".
  std::string kind{};
  /// In plan, in metres.
  double length = 0;
  /// Holds everything that the feature may shape.
  Area area{};
};

/// Earth moved, in cubic metres.
struct Quantities {
  double cut = 0;
  double fill = 0;
};

/// A step in the ground that a feature leaves.
struct Wall {
  enum class Kind : std::uint8_t {
    retaining,  ///< Where a batter's reach runs out before it meets the ground.
  };
  enum class Side : std::uint8_t { left, right };

  Kind kind = Kind::retaining;
  Side side = Side::left;
  /// Stations, in metres.
  double from = 0;
  double to = 0;
  double max_height = 0;
};

}  // namespace berm
