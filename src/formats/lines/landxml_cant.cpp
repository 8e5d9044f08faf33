#include "formats/lines/landxml_cant.hpp"

#include <cmath>

#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

using pugi::xml_node;

/// 1 if the line turns right at a distance, so that its left side is the high one, and otherwise
/// -1.
double high_side_at(const DesignedLine& design, double distance) {
  for (const PlanElement& element : design.elements) {
    distance -= element.length;
    if (distance > 0) continue;
    const Vec2 middle = element.at(element.length / 2);
    return cross(middle - element.at(0), element.at(element.length) - middle) < 0 ? 1 : -1;
  }
  return 1;
}

/// Cant is in millimetres or in inches, across a gauge that should be in metres or in feet.
void add_rail_cant(Xml& xml, xml_node table, StationFrame frame, std::vector<Cant>& cant) {
  const double millimetres = frame.metres_per_unit * mm_per_metre;
  const bool is_metric = std::abs(millimetres - std::round(millimetres)) < 1e-6;
  const double small_unit = is_metric ? 0.001 : 0.0254;
  const double given = xml.number(table, "gauge", 0);
  double gauge = 1.435;
  for (const double unit : {1.0, small_unit, frame.metres_per_unit}) {
    if (given * unit > 0.2 && given * unit < 3.6) gauge = given * unit;
  }
  for (const xml_node node : elements_at(table, {"CantStation"})) {
    const bool turns_right = std::string_view(node.attribute("curvature").value()) == "cw";
    const double raised = std::abs(xml.number(node, "appliedCant")) * small_unit;
    cant.push_back(
        {xml.number(node, "station") * frame.metres_per_unit - frame.start,
         (turns_right != node.attribute("adverse").as_bool() ? raised : -raised) / gauge});
  }
}

/// The road is level across where its runoff begins and where its runout starts.
void add_superelevation(Xml& xml, xml_node node, StationFrame frame, const DesignedLine& design,
                        std::vector<Cant>& cant) {
  const auto distance = [&](std::initializer_list<std::string_view> names, const char* attribute) {
    for (const std::string_view name : names) {
      if (const xml_node child = child_named(node, name); *child.child_value() != 0)
        return xml.numbers(child, 1)[0] * frame.metres_per_unit - frame.start;
    }
    return xml.number(node, attribute) * frame.metres_per_unit - frame.start;
  };
  const xml_node full = child_named(node, "FullSuperelev");
  if (*full.child_value() == 0) return;
  // Some writers give per cent, and no road leans by a quarter.
  double slope = std::abs(xml.numbers(full, 1)[0]);
  if (slope > 0.25) slope /= 100;
  const double from = distance({"FullSuperSta"}, "staStart");
  const double to = distance({"RunoffSta"}, "staEnd");
  slope *= high_side_at(design, (from + to) / 2);
  if (std::string_view(child_named(node, "AdverseSE").child_value()) == "adverse") slope = -slope;
  cant.insert(
      cant.end(),
      {{std::min(from - 0.01, distance({"BeginRunoffSta", "BeginRunoutSta"}, "staStart")), 0},
       {from, slope},
       {to, slope},
       {std::max(to + 0.01, distance({"StartofRunoutSta", "EndofRunoutSta"}, "staEnd")), 0}});
}

}  // namespace

std::vector<Cant> read_cant(Xml& xml, xml_node alignment, StationFrame frame,
                            const DesignedLine& design) {
  std::vector<Cant> cant;
  if (const xml_node table = child_named(alignment, "Cant")) {
    add_rail_cant(xml, table, frame, cant);
    return cant;
  }
  for (const xml_node node : elements_at(alignment, {"Superelevation"}))
    add_superelevation(xml, node, frame, design, cant);
  return cant;
}

}  // namespace berm
