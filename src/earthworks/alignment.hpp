#pragma once

#include <vector>

#include "earthworks/design.hpp"
#include "earthworks/feature.hpp"
#include "earthworks/mouth.hpp"
#include "earthworks/station_line.hpp"

namespace berm {

/// A corridor's design, laid out: what its bake, its walls and its structures are all made from.
struct Alignment {
  explicit Alignment(const Design& design)
      : section(design.section),
        spans(design.spans),
        running(design.running),
        line(design.points, design.start, spans, section),
        mouths(mouths_of(spans)) {}

  /// See Feature::walk_rims.
  Result<void> walk_rims(double step, const VisitRim& visit) const;

  Section section;
  std::vector<Span> spans;
  Corridor::Running running;
  StationLine line;
  std::vector<Mouth> mouths;
};

}  // namespace berm
