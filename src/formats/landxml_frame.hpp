#pragma once

#include <string>

#include "formats/xml.hpp"

namespace berm {

/// What a LandXML file says of all its coordinates.
struct LandXmlFrame {
  double metres_in_plan = 1;
  double metres_in_height = 1;
  /// Empty if it names none.
  std::string crs;
  bool has_units = false;

  static constexpr const char* no_units = "has no <Units>; taking its lengths for metres";

  static LandXmlFrame of(Xml& xml);
};

}  // namespace berm
