#include "formats/landxml_frame.hpp"

#include <array>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {

LandXmlFrame LandXmlFrame::of(Xml& xml) {
  const pugi::xml_node units =
      child_named(xml.root(), "Units").find_child([](pugi::xml_node child) {
        return child.type() == pugi::node_element;
      });
  const auto metres_in = [&](const char* attribute, double otherwise) {
    constexpr std::array<std::pair<std::string_view, double>, 9> known{
        {{"meter", 1},
         {"metre", 1},
         {"millimeter", 0.001},
         {"centimeter", 0.01},
         {"kilometer", 1000},
         {"foot", 0.3048},
         {"feet", 0.3048},
         {"ussurveyfoot", 1200.0 / 3937},
         {"inch", 0.0254}}};
    const std::string name = lowercase(units.attribute(attribute).value());
    for (const auto& [unit, metres] : known) {
      if (unit == name) return metres;
    }
    if (!name.empty())
      xml.refuse(units, fmt::format("has {} {}, which is no known unit", attribute, quote(name)));
    return otherwise;
  };
  LandXmlFrame frame{metres_in("linearUnit", local_name(units) == "Imperial" ? 0.3048 : 1)};
  frame.has_units = !units.empty();
  frame.metres_in_height = metres_in("elevationUnit", frame.metres_in_plan);
  const pugi::xml_node system = child_named(xml.root(), "CoordinateSystem");
  if (const int code = system.attribute("epsgCode").as_int(); code > 0) {
    frame.crs = fmt::format("EPSG:{}", code);
  } else {
    frame.crs = system.attribute("ogcWktCode").value();
  }
  return frame;
}

}  // namespace berm
