#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "features/feature.hpp"

namespace berm {

/// The heights that the ground may have.
struct HeightLimits {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};

/// A place where a feature's effect ends or changes, and what it allows on each side, in metres.
struct RimPoint {
  Vec2 position;
  double station = 0;
  HeightLimits inside;
  HeightLimits outside{};
};

/// A run of such places. A wall stands wherever the two sides differ.
struct Rim {
  Wall::Kind kind = Wall::Kind::retaining;
  Wall::Side side = Wall::Side::left;
  std::vector<RimPoint> points;
};

using VisitRim = std::function<Result<void>(const Rim&)>;

/// A feature that cuts and fills, and has walls where its batters fall short of the ground.
class Earthwork : public Feature {
 public:
  /// Visits its rims, or at least those in an area, with points at most `step` metres apart, until
  /// `visit` fails.
  virtual Result<void> walk_rims(const Area& area, double step, const VisitRim& visit) const = 0;
};

}  // namespace berm
