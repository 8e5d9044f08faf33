#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/ground.hpp>

namespace berm {

/// Lays a river: a bed and banks, and water that never rises downstream. It is a feature. Its
/// course and its heights are worked out once, when it is laid. Lengths are metres.
struct River {
  struct Point {
    Vec2 at{};
    /// Of the water. By default it is fitted to lie just under the ground.
    std::optional<double> height{};
    /// In place of the river's own, here.
    std::optional<double> width{};
    std::optional<double> depth{};

    friend bool operator==(const Point&, const Point&) = default;
  };

  std::string name{};
  /// From its source to its mouth: 2 or more, over up to 2,000 km.
  std::vector<Point> points{};
  /// In place of those: a source, from which it finds its own way downhill. It ends at a lake, the
  /// sea, another river, the edge of the data or a deep hollow, or after `length` (1 m to 200 km).
  std::optional<Vec2> from{};
  double length = 5000;
  /// Of the water, at the source and at the mouth (0.1 to 2,000). It is widened to a cell and a
  /// half if need be.
  std::array<double, 2> width{8, 8};
  /// In the middle, likewise (0.05 to 200).
  std::array<double, 2> depth{1, 1};
  /// Metres across for each metre up its banks (0.1 to 100), and how far from the water they may
  /// run (5 to 500). They get steeper toward that.
  double bank_slope = 1.5;
  double reach = 30;
  /// That of rapids is rock.
  GroundClass bed = GroundClass::gravel;
  /// Whether it curves through its points, rather than run straight from each to the next.
  bool rounded = true;
  /// As in Corridor.
  bool in_network = false;

  friend bool operator==(const River&, const River&) = default;
};

/// A river's water at one point.
struct Flow {
  std::string river{};
  /// From its source, in metres.
  double distance = 0;
  /// Of its surface.
  double height = 0;
  /// In metres a second. It is slower near the banks.
  Vec2 velocity{};
  /// From 0 for calm water to 1 for white.
  double rapids = 0;
};

}  // namespace berm
