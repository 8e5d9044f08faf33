#pragma once

#include <cmath>

#include "formats/lines/landxml_cant.hpp"

namespace berm {

/// The distances along a line between which a profile gives heights.
struct ProfileRange {
  double from = -HUGE_VAL;
  double to = HUGE_VAL;
};

/// Gives a design the heights of a <ProfAlign>, unless that has under two points.
ProfileRange read_profile(Xml& xml, pugi::xml_node profile, StationFrame frame,
                          double metres_in_height, DesignedLine& design);

}  // namespace berm
