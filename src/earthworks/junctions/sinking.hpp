#pragma once

#include "earthworks/junctions/neighbourhood.hpp"

namespace berm {

/// Whether the flat cells of a grid may rise through a line's running surface where that dips or
/// twists. A line that has no aprons is left as it was stored.
inline bool may_sink(const RunningSurface& running) {
  return running.has_aprons && running.verge > step_width;
}

/// How far below its formation a post must be, so that the cells about it stay under a line's
/// running surface. All in metres.
double sinking_of(const NearLine& line, Vec3 post, double spacing);

}  // namespace berm
