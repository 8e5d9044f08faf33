#pragma once

#include <string>
#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/element.hpp"
#include "earthworks/site.hpp"

namespace berm {

/// A corridor with nothing left to work out: this is what is stored.
struct Design {
  std::string name;
  Section section;
  /// Whole millimetres.
  std::vector<Vec3> points;
  double start = 0;
  /// In metres, rounded and in order, with the openings of tunnels set.
  std::vector<Span> spans;
  Corridor::Running running = Corridor::Running::track;
  /// The world's, in metres.
  double spacing = 1;
};

inline constexpr std::size_t max_line_points = 2'000'000;

/// Checks a corridor, rounds its corners, fits its profile and settles its spans. A point that
/// repeats the one before it is dropped.
Result<Design> design_corridor(const Corridor& corridor, const BuildingSite& site);

/// Checks and rounds what corridors and plates have in common.
Result<Section> batters_of(double cut_slope, double fill_slope, double reach);

}  // namespace berm
