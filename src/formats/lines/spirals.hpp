#pragma once

#include <optional>
#include <string_view>

#include "formats/lines/trace.hpp"

namespace berm {

/// A transition curve, as LandXML gives one.
struct Spiral {
  /// As LandXML spells it: "clothoid", "bloss", "cubicParabola" and so on.
  std::string_view type;
  Vec2 start;
  Vec2 end;
  /// Where the tangents at its ends meet.
  std::optional<Vec2> corner;
  /// Positive turns left.
  double first_curvature = 0;
  double last_curvature = 0;
  double length = 0;
};

/// It starts at the spiral's start, and its chord points at the end. The error follows the
/// element's name in a sentence.
Result<PlanElement> element_of(const Spiral& spiral);

/// How much of its change a transition of some type has made at a share of its length.
double transition_share(std::string_view type, double share);

}  // namespace berm
