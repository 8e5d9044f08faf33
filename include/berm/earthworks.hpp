#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/river.hpp>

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

  friend bool operator==(const AutomaticSpans&, const AutomaticSpans&) = default;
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

  friend bool operator==(const Profile&, const Profile&) = default;
};

/// Beside the formation, in a cutting. Its inner side falls at the fill slope, and the cut batter
/// rises from its bottom.
struct Ditch {
  /// Below the formation's edge (0 to 100).
  double depth = 0;
  /// Of its bottom (0 to 500).
  double width = 0;

  friend bool operator==(const Ditch&, const Ditch&) = default;
};

/// Level steps on a tall batter, in cut and in fill.
struct Benches {
  /// Of the batter between two (0.1 to 1,000).
  double height = 6;
  /// 0, for none, to 500.
  double width = 0;

  friend bool operator==(const Benches&, const Benches&) = default;
};

/// One side of a cross-section. The first four are as in Corridor.
struct Side {
  double half_width = 4;
  double cut_slope = 1.5;
  double fill_slope = 2;
  double reach = 30;
  Ditch ditch{};
  Benches benches{};
  /// Of a road, from the line to the edge of its asphalt (0 to 500). It goes over Corridor::width.
  std::optional<double> paved{};

  friend bool operator==(const Side&, const Side&) = default;
};

struct Section {
  double station = 0;
  Side left{};
  Side right{};

  friend bool operator==(const Section&, const Section&) = default;
};

/// The formation's tilt about the line: cant on a railway, superelevation on a road.
struct Cant {
  double station = 0;
  /// The rise for each metre to the left (-10 to 10).
  double slope = 0;

  friend bool operator==(const Cant&, const Cant&) = default;
};

/// Where two grades meet.
struct Level {
  double station = 0;
  double height = 0;
  /// Of the parabola, centred here, that leads from one to the other (0 to 100 km).
  double curve_length = 0;

  friend bool operator==(const Level&, const Level&) = default;
};

/// The curve at one corner: a clothoid, an arc and a clothoid.
struct Bend {
  /// An index into Corridor::points.
  std::size_t point = 0;
  /// Of the arc (0, for a sharp corner, to 100 km).
  double radius = 0;
  /// The length of each clothoid (0 to 10 km).
  double transition = 0;
  /// Whether the curve may be made smaller to fit. Otherwise a radius that does not fit is refused.
  bool may_shrink = false;

  friend bool operator==(const Bend&, const Bend&) = default;
};

/// At the station `back`, stations jump to `ahead`. Where that makes a station occur twice, it
/// means the first place that is not before the one that precedes it in its list or span.
struct StationEquation {
  double back = 0;
  double ahead = 0;
  /// Whether stations count down from here.
  bool decreasing = false;

  friend bool operator==(const StationEquation&, const StationEquation&) = default;
};

/// Lays a road or railway: a band, the formation, with cut and fill batters that run out to the
/// ground below. A profile and automatic spans are worked out once, when it is laid.
///
/// `sections`, `cant` and `levels` are tables in the order of their stations. Their values change
/// evenly from one entry to the next, and stay as they are beyond the first and the last.
struct Corridor {
  /// What Snapshot::structures puts on the formation.
  enum class Running : std::uint8_t { track, road, none };

  /// 1 to 200 bytes of UTF-8.
  std::string name{};
  /// Where its straights meet, at the formation's height: 2 to 2 million points.
  std::vector<Vec3> points{};
  /// Of the formation, left and right of the line as it is travelled (0 to 500).
  std::array<double, 2> half_width{4, 4};
  /// Metres across for each metre up, in a cutting (0.01 to 1,000).
  double cut_slope = 1.5;
  /// Metres across for each metre down, on an embankment (0.01 to 1,000).
  double fill_slope = 2;
  /// How far a batter may run beyond the formation's edge (0 to 500). Past it stands a wall.
  double reach = 30;
  /// If there are any, they take the place of the four above.
  std::vector<Section> sections{};
  std::vector<Cant> cant{};
  /// The station of its first point.
  double start_station = 0;
  /// In their order along the line.
  std::vector<StationEquation> equations{};
  /// As in Bend, for each corner that is not in `bends`. The radius is the most that a corner gets:
  /// where there is no room for that, it gets the largest curve that fits.
  double curve_radius = 0;
  double transition = 0;
  std::vector<Bend> bends{};
  /// If there are any, they take the place of the points' heights.
  std::vector<Level> levels{};
  /// In place of `levels`.
  std::optional<Profile> profile{};
  /// Up to 10,000, in any order, none overlapping.
  std::vector<Span> spans{};
  /// In place of `spans`.
  std::optional<AutomaticSpans> automatic_spans{};
  Running running = Running::track;
  /// A line whose TightestCurve is tighter than this is refused, when it is laid or moved (0 to 100
  /// km).
  double min_radius = 0;
  /// Of a road's asphalt (0 to 1,000). With 0 it is 3.5 m for each lane or, with no `lanes` either,
  /// the formation's width. The formation is then widened until no cell of a batter is under it.
  double width = 0;
  /// Between a road's markings (0 to 100); 0 is as many as suit its width.
  int lanes = 0;
  /// Of a railway (0 to 100); 0 is two on a formation of 9 m or more, and otherwise one.
  int tracks = 0;
  /// Between the middles of two tracks (1 to 100), and between the rails of one (0.1 to 10).
  double track_spacing = 4;
  double gauge = 1.435;
  /// Whether it goes on from its last point to its first, which is then a corner like any other. A
  /// line whose ends meet is closed without being told.
  bool closed = false;
  /// Whether it is a line of the Network that its name starts with, and so goes with that. A line
  /// keeps this when it is laid again, and loses it when it is renamed.
  bool in_network = false;

  friend bool operator==(const Corridor&, const Corridor&) = default;
};

/// One line of a Network.
struct NetworkLine {
  /// Its name is that within the network. Its profile has no pins, and only `max_grade` counts.
  Corridor corridor{};
  /// As [from, to, layer], by station. Where two lines cross with no point in common, that of the
  /// higher layer goes over. Elsewhere a bridge is in layer 1, a tunnel in -1 and the rest in 0.
  std::vector<std::array<double, 3>> layers{};
};

/// Lays many lines at once, each as a corridor named "<name>/<its own name>". Those that have a
/// profile are fitted together, so that they meet or clear each other and the lines that are there.
/// It takes the place of an earlier network of its name, and Remove of that name takes it away.
struct Network {
  std::string name{};
  /// Up to 100,000, of 10,000 km in all.
  std::vector<NetworkLine> lines{};
  /// As many again, named likewise. One whose last point is a point of another flows into that.
  std::vector<River> rivers{};
};

/// Moves one point of a corridor. Spans, sections, cant, levels and equations outside the stretch
/// that moves stay where they stand on the ground; those within it are stretched with it.
struct MovePoint {
  std::string name{};
  /// Into the points of Snapshot::corridor, which are those that were given, less repeats.
  std::size_t index = 0;
  Vec2 to{};
  /// If it is not set the point keeps its height. A line that has levels takes none.
  std::optional<double> height{};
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
