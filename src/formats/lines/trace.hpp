#pragma once

#include <functional>
#include <vector>

#include "formats/lines/line.hpp"

/// From a designer's straights, arcs, clothoids and vertical curves to points. All in metres.

namespace berm {

/// One element in plan.
struct PlanElement {
  double length = 0;
  /// The point at a distance along it.
  std::function<Vec2(double)> at;
  /// At most, in radians.
  double turn = 0;
};

/// An element whose curvature changes evenly, or not at all; positive turns left. `heading` is in
/// radians from east.
PlanElement clothoid(Vec2 start, double heading, double first_curvature, double last_curvature,
                     double length);

struct DesignedLine {
  std::vector<PlanElement> elements;
  /// Of a distance from the line's start; not set if it has no profile.
  std::function<double(double)> height;
  /// Distances that must be points: changes of grade.
  std::vector<double> breaks;
  /// In distances from the line's start.
  std::vector<Span> spans;
};

/// Fills in a line's points, to within a millimetre of the design, and its runs.
Result<void> trace(DesignedLine design, FileLine& line);

/// Adds a note if elements end further than rounding explains from where their file says.
void note_misfit(double worst, double at_station, FileLine& line);

}  // namespace berm
