#pragma once

#include <vector>

#include <berm/earthworks.hpp>
#include <berm/host.hpp>

#include "earthworks/element.hpp"

/// What runs on a corridor, and the room that it needs. Lengths are metres.

namespace berm {

/// A step in the ground falls anywhere within a cell's diagonal of where it is meant to, in
/// spacings.
inline constexpr double step_width = 1.42;

/// Above the line.
inline constexpr double rail_top = 0.55;
inline constexpr double road_top = 0.08;

/// A road that is narrower has one lane, and no markings.
inline constexpr double narrowest_marked = 3.9;

/// The least that a bridge takes, under its line.
inline constexpr double deck_slab = 0.55;

/// A corridor's track or road.
struct RunningSurface {
  /// Of a settled corridor; see design.hpp.
  RunningSurface(const Corridor& corridor, double spacing);

  bool is_road() const { return kind == Corridor::Running::road; }
  bool is_track() const { return kind == Corridor::Running::track; }

  double top() const { return is_road() ? road_top : rail_top; }
  /// What must be clear: above the line, and beyond each edge.
  double headroom() const { return top() + (is_road() ? 4.7 : 5.3); }
  double side_room() const { return is_road() ? 0.1 : widest_side_room; }
  static constexpr double widest_side_room = 0.4;
  double half_sleeper() const { return 1.3 + (gauge - Corridor{}.gauge) / 2; }

  /// A road's lanes where its asphalt is so wide, or a railway's tracks.
  int lanes_in(double width) const;
  /// From the line to the edges of the asphalt, or to the outer ends of the sleepers. With nothing
  /// running, they are the formation's.
  HalfWidths edges(const CrossSection& section) const;
  HalfWidths edges(const Element& element, double along_mm) const;
  /// Those of a deck or a bore, which need not have all of a formation that a coarse grid widened.
  HalfWidths built_widths(const Table<CrossSection>& sections, double from_mm, double to_mm) const;

  friend bool operator==(const RunningSurface&, const RunningSurface&) = default;

  Corridor::Running kind;
  /// Of each track, to the left of the line, from left to right.
  std::vector<double> centres;
  double gauge;
  int lanes;
  /// How far beyond an edge the ground must be level, so that no cell of a batter is under it.
  double verge;
  /// Whether the ground is kept down for a verge beyond each end too. A line has that if it says
  /// how wide its road is, or how many tracks it has.
  bool has_aprons = false;
};

/// Checks and rounds the numbers of a corridor's running surface.
Result<void> settle_running(Corridor& corridor);

/// Gives a new corridor, whose tables are settled, the running surface that it asks for, and widens
/// its formation as far as the grid needs.
void make_room_to_run(Corridor& corridor, double spacing, const Log& warn);

/// A settled corridor, with the width of its road written out if it had none.
Corridor with_stated_width(Corridor corridor, double spacing);

}  // namespace berm
