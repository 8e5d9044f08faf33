#pragma once

#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/station_line.hpp"
#include "features/site.hpp"

/// A corridor is settled when it is checked and rounded and has nothing left to work out. It has no
/// repeated points, no profile and no automatic spans, and at least one section. Its bends and
/// spans are in order, its tunnels have their openings, and its stations are counted straight on.
/// That is what is stored.

namespace berm {

/// A settled corridor, and its line.
struct Design {
  Corridor corridor;
  StationLine line;
  /// The world's, in metres.
  double spacing = 1;
};

/// Fitting and automatic spans read the ground all along a line, in metres.
inline constexpr double max_surveyed_length = 2000e3;

/// Checks and rounds its first station.
Result<void> settle_start(Corridor& corridor);

/// Of a corridor whose stations are counted straight on already. With an `earlier` line, it is for
/// the caller to check the curves that differ.
Result<Design> settle_corridor(Corridor corridor, const BuildingSite& site,
                               const StationLine* earlier = nullptr);

/// The station of each of a corridor's points, or of the middle of its curve, counted straight on.
Result<std::vector<double>> stations_of_points(Corridor corridor);

}  // namespace berm
