#include "formats/landxml_frame.hpp"

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/text/length_units.hpp"

namespace berm {

LandXmlFrame LandXmlFrame::of(Xml& xml) {
  const pugi::xml_node units =
      child_named(xml.root(), "Units").find_child([](pugi::xml_node child) {
        return child.type() == pugi::node_element;
      });
  const auto metres_in = [&](const char* attribute, double otherwise) {
    const std::string_view name = units.attribute(attribute).value();
    if (const std::optional<LengthUnit> unit = length_unit_in(name)) return unit->metres;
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
