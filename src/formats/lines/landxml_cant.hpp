#pragma once

#include <vector>

#include "formats/lines/trace.hpp"

namespace berm {

/// How a LandXML alignment's stations become distances from its start.
struct StationFrame {
  double metres_per_unit = 1;
  double start = 0;
};

/// Gives a line the cant of a railway's <Cant> or a road's <Superelevation>, by distance from its
/// start. Where the track turns about a rail, the design's heights become those of its centre.
void read_cant(Xml& xml, pugi::xml_node alignment, StationFrame frame, DesignedLine& design,
               FileLine& line);

}  // namespace berm
