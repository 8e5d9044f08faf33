#pragma once

#include <vector>

#include "formats/lines/trace.hpp"

namespace berm {

/// How a LandXML alignment's stations become distances from its start.
struct StationFrame {
  double metres_per_unit = 1;
  double start = 0;
};

/// From a railway's <Cant> or a road's <Superelevation>, by distance from the line's start.
std::vector<Cant> read_cant(Xml& xml, pugi::xml_node alignment, StationFrame frame,
                            const DesignedLine& design);

}  // namespace berm
