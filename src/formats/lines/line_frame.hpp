#pragma once

#include <cmath>

#include "base/units.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/lines/line.hpp"

/// From the coordinates of a file of lines to the world's.

namespace berm {

/// Near enough to list lines by their lengths.
inline constexpr double metres_per_degree = 111'195;

/// What a file's coordinates mean.
struct LineFrame {
  /// In metres or in degrees; empty for the world's own.
  Crs crs;
  VerticalSystem vertical;
  /// In a unit of the file's plan; 1 for degrees.
  double metres = 1;

  /// About how many metres a unit of x and of y are, near a point.
  Vec2 scale_near(Vec3 point) const {
    if (crs.IsGeographic() == 0) return {metres, metres};
    return {metres_per_degree * std::cos(point.y * radians_per_degree), metres_per_degree};
  }
};

/// It first drops the lines that have no length, and refuses a file that has no others.
Result<LineFrame> frame_of(FileLines& found, const Snapshot& ground, const LineSettings& settings);

/// Turns a line's heights into metres, or takes them away if they are not wanted or mean none.
Result<void> settle_heights(FileLine& line, const FileLines& found, const LineFrame& frame,
                            const LineSettings& settings);

Result<void> project_lines(std::span<FileLine> lines, const LineFrame& frame,
                           const Snapshot& ground, const Log& log);

/// Of a receiver's fixes, those that neither stand still nor double back.
std::vector<Vec3> steadied(const std::vector<Vec3>& fixes);

}  // namespace berm
