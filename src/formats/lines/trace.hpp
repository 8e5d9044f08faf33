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

/// An element by its direction at each distance along it, in radians from east. It is right to a
/// micrometre if that is smooth on each half of the element.
PlanElement by_heading(Vec2 start, double length, double sharpest_curvature,
                       std::function<double(double)> heading);

/// An element whose curvature changes evenly, or not at all; positive turns left. `heading` is in
/// radians from east.
PlanElement clothoid(Vec2 start, double heading, double first_curvature, double last_curvature,
                     double length);

/// An element that follows a curve from 0 to 1 of its parameter, at an even speed. Its length is
/// the curve's own, unless its file states one.
PlanElement by_arc_length(std::function<Vec2(double)> curve, std::optional<double> stated_length);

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

/// The widest gap between where an element ends and where its file says, or where the next starts.
struct Misfit {
  double metres = 0;
  double station = 0;

  void include(double gap, double at_station);
  /// A small one is rounding, a larger one gets a note, and one of over 10 cm is refused.
  Result<void> judge(FileLine& line) const;
};

}  // namespace berm
