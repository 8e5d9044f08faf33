#pragma once

#include "formats/lines/line.hpp"

namespace berm {

/// One of OpenDRIVE's, lowest power first.
struct Cubic {
  std::array<double, 4> terms;

  static Cubic read(Xml& xml, pugi::xml_node node, const std::string& suffix) {
    const auto term = [&](const char* letter) {
      return xml.number(node, (letter + suffix).c_str());
    };
    return {{term("a"), term("b"), term("c"), term("d")}};
  }

  double operator()(double t) const {
    return terms[0] + t * (terms[1] + t * (terms[2] + t * terms[3]));
  }
};

/// Sets FileLine::lanes and `lane_count` for a road of that length, if it has lanes.
void read_lanes(Xml& xml, pugi::xml_node road, double length, FileLine& line);

}  // namespace berm
