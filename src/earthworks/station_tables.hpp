#pragma once

#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/curves.hpp"
#include "earthworks/element.hpp"

namespace berm {

/// A Level, less its station.
struct Summit {
  double height = 0;
  double curve_length = 0;

  friend bool operator==(const Summit&, const Summit&) = default;
};

/// A span, with the folds of a cutting that would start at each of its boundaries.
struct Gap {
  Span::Kind kind = Span::Kind::tunnel;
  double from = 0;
  double to = 0;
  Fold entry;
  Fold exit;

  friend bool operator==(const Gap&, const Gap&) = default;
};

/// All that a line has at its stations, in millimetres.
struct StationTables {
  /// Empty if the chords have the heights.
  Table<Summit> levels;
  Table<CrossSection> sections;
  Table<double> cant;
  std::vector<Gap> gaps;

  /// Of a settled corridor; see design.hpp.
  static StationTables of(const Corridor& corridor);

  /// What matters between two stations, measured from the first.
  StationTables between(double from, double to) const;

  /// With the vertical curves.
  double height_at(double station) const;

  /// The stations up to `length` at which something starts or stops changing evenly, in order.
  std::vector<double> breaks(double length) const;

  friend bool operator==(const StationTables&, const StationTables&) = default;
};

/// Of a corridor in which those are settled.
std::vector<Waypoint> waypoints_of(const Corridor& corridor);
Table<CrossSection> sections_of(const Corridor& corridor);

}  // namespace berm
