#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include <berm/geometry.hpp>

/// Every change to a world is one of these plain values, given to World::apply.

namespace berm {

/// Lays a road or railway: a level band, the formation, with cut and fill batters that run out to
/// the ground below. It goes on top of the feature stack, or takes the place of the feature of
/// the same name. Lengths are rounded to millimetres.
struct Corridor {
  /// 1 to 200 bytes of UTF-8.
  std::string name{};
  /// The line, at the formation's height: 2 to 10 million points.
  std::vector<Vec3> points{};
  /// Of the formation, left and right of the line as it is travelled, in metres (0 to 500).
  std::array<double, 2> half_width{4, 4};
  /// Metres across for each metre up, in a cutting (0.01 to 1,000).
  double cut_slope = 1.5;
  /// Metres across for each metre down, on an embankment (0.01 to 1,000).
  double fill_slope = 2;
  /// How far a batter may run beyond the formation's edge, in metres (0 to 500). Past it the
  /// ground steps back to what it was.
  double reach = 30;
};

/// Takes a feature off the stack, which gives the ground under it back exactly.
struct Remove {
  std::string name{};
};

using Edit = std::variant<Corridor, Remove>;

}  // namespace berm
