#pragma once

#include <vector>

#include "earthworks/design.hpp"
#include "earthworks/feature.hpp"
#include "earthworks/mouth.hpp"

namespace berm {

/// What a corridor's bake, its walls and its structures are all made from.
struct Alignment : Design {
  explicit Alignment(Design design)
      : Design(std::move(design)), mouths(mouths_of(corridor.spans)) {}

  std::vector<Mouth> mouths;
};

}  // namespace berm
