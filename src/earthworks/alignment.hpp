#pragma once

#include <vector>

#include "earthworks/design.hpp"
#include "earthworks/earthwork.hpp"
#include "earthworks/mouth.hpp"
#include "earthworks/running.hpp"

namespace berm {

/// What a corridor's bake, its walls and its structures are all made from.
struct Alignment : Design {
  explicit Alignment(Design design);

  /// Holds the mouths whose facades or holes come between two stations, and perhaps others.
  std::span<const Mouth> mouths_about(double from, double to) const;

  /// Nothing if it is on the ground.
  std::optional<Span::Kind> span_of(const Element& element) const;

  RunningSurface running;
  /// The greatest half-width of its formation or its running surface, in metres.
  double widest_side = 0;
  /// In the order of their boundaries.
  std::vector<Mouth> mouths;
  /// How far along the line any mouth reaches from its boundary.
  double mouth_length = 0;
};

}  // namespace berm
