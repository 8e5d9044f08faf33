#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <berm/geometry.hpp>

/// The edits that lay features. A feature goes on top of the stack, or takes the place of the one
/// of the same name. Lengths are metres, and are rounded to millimetres. A station is the distance
/// along a line, in plan.

namespace berm {

/// One mouth of a tunnel, as numbers that any model of a portal can be fitted to. With all of them
/// as they are here, the cutting just ends.
struct Opening {
  /// From the span's boundary outward, into the cutting, to the portal's facade (0 to 500).
  double facade_offset = 0;
  /// Of the headwall, half on each side of the line (0 to 1,000).
  double head_width = 0;
  /// The length, outward of the facade, over which the cutting narrows to the headwall (0 to 10
  /// km).
  double fold = 0;
  /// How far beyond the facade ground that is in the bore becomes a hole (0 to 10 km).
  double depth = 0;
  /// The bore, as [lateral, height] points counter-clockwise, without its floor; lateral is
  /// positive to the left of travel. There are none, for no hole, or 2 to 256.
  std::vector<std::array<double, 2>> outline{};

  friend bool operator==(const Opening&, const Opening&) = default;
};

/// Keeps a corridor out of the ground between two stations, both included.
struct Span {
  enum class Kind : std::uint8_t { tunnel, bridge };

  Kind kind = Kind::tunnel;
  double from = 0;
  double to = 0;
  /// Of a tunnel, at `from` and at `to`. One that is not set is sized from the section and the
  /// spacing.
  std::optional<Opening> entry{};
  std::optional<Opening> exit{};

  friend bool operator==(const Span&, const Span&) = default;
};

/// Puts tunnels and bridges where the earthworks would be too large. Each reaches on to where it
/// can end: a tunnel while the ground covers its bore, and a bridge while the fill is half of its
/// threshold.
struct AutomaticSpans {
  /// The deepest cut and the highest fill to allow (1 to 1,000).
  double deepest_cut = 15;
  double highest_fill = 12;
};

/// Fits a line's heights to the ground, with little earthwork.
struct Profile {
  /// Rise over run (0 to 10).
  double max_grade = 0.025;
  /// Of the vertical curves, away from pinned heights (0 to 100 km).
  double vertical_radius = 2000;
  /// The indices of the points whose z must be kept. The z of the others is not looked at.
  std::vector<std::size_t> pinned_points{};
  /// Other heights that the line must pass through, as [station, height].
  std::vector<std::array<double, 2>> pins{};
};

/// Lays a road or railway: a level band, the formation, with cut and fill batters that run out to
/// the ground below. A profile and automatic spans are worked out once, when it is laid.
struct Corridor {
  /// What Snapshot::structures puts on the formation.
  enum class Running : std::uint8_t { track, road, none };

  /// 1 to 200 bytes of UTF-8.
  std::string name{};
  /// The line, at the formation's height: 2 to 2 million points.
  std::vector<Vec3> points{};
  /// Of the formation, left and right of the line as it is travelled (0 to 500).
  std::array<double, 2> half_width{4, 4};
  /// Metres across for each metre up, in a cutting (0.01 to 1,000).
  double cut_slope = 1.5;
  /// Metres across for each metre down, on an embankment (0.01 to 1,000).
  double fill_slope = 2;
  /// How far a batter may run beyond the formation's edge (0 to 500). Past it stands a wall.
  double reach = 30;
  /// The station of its first point.
  double start_station = 0;
  /// Rounds the corners (0 to 100 km). One that has no room for it gets a tighter curve, and a
  /// warning.
  double curve_radius = 0;
  std::optional<Profile> profile{};
  /// Up to 10,000, in any order, none overlapping.
  std::vector<Span> spans{};
  /// In place of `spans`.
  std::optional<AutomaticSpans> automatic_spans{};
  Running running = Running::track;
};

/// Lays a platform, level or tilted, with the same batters as a corridor's.
struct Plate {
  std::string name{};
  /// 3 to 10,000 corners, either way round. It may not cross or touch itself.
  std::vector<Vec2> polygon{};
  /// At the first corner.
  double height = 0;
  /// The rise for each metre east, and for each metre north (-10 to 10).
  Vec2 gradient{};
  /// As in Corridor.
  double cut_slope = 1.5;
  double fill_slope = 2;
  double reach = 30;
};

}  // namespace berm
