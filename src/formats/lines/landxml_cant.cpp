#include "formats/lines/landxml_cant.hpp"

#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "earthworks/table.hpp"
#include "formats/lines/spirals.hpp"

namespace berm {
namespace {

using pugi::xml_node;

/// The metres over which a lane of 3.6 m would lean by 1, with its edge rising at 1 in 200.
constexpr double usual_runoff = 720;

/// Which way the nearest curve turns, all along a line.
class CurveSides {
 public:
  explicit CurveSides(const DesignedLine& design) {
    double from = 0;
    for (const PlanElement& element : design.elements) {
      const Vec2 middle = element.at(element.length / 2);
      const double turn = cross(middle - element.at(0), element.at(element.length) - middle);
      const double to = from + element.length;
      if (std::abs(turn) > 1e-7 * element.length) {
        const double side = turn < 0 ? 1 : -1;
        sides_.insert(sides_.end(), {{from, side}, {to, side}});
      }
      from = to;
    }
  }

  /// 1 if it turns right, so that the left side is the high one, and otherwise -1. On a line with
  /// no curve it is the sign of `given`.
  double high_side_at(double distance, double given) const {
    return std::copysign(1, sides_.empty() ? given : value_at(sides_, distance));
  }

 private:
  Table<double> sides_;
};

/// Cant is in millimetres or in inches, and a gauge should be in metres or in feet.
struct RailUnits {
  RailUnits(double given_gauge, StationFrame frame) {
    const double millimetres = frame.metres_per_unit * mm_per_metre;
    cant = std::abs(millimetres - std::round(millimetres)) < 1e-6 ? 0.001 : 0.0254;
    for (const double unit : {1.0, cant, frame.metres_per_unit}) {
      if (given_gauge * unit > 0.2 && given_gauge * unit < 3.6) gauge = given_gauge * unit;
    }
  }

  double cant;
  double gauge = 1.435;
};

/// How far to the left of the centre the profile's point lies, in half gauges.
double pivot_of(Xml& xml, xml_node table, double outer_side) {
  const std::string name = lowercase(table.attribute("rotationPoint").value());
  if (name.empty() || name.starts_with("cent")) return 0;
  if (name.starts_with("in") || name.starts_with("low")) return -outer_side;
  if (name.starts_with("out") || name.starts_with("high")) return outer_side;
  if (name.starts_with("left") || name.starts_with("right")) return name[0] == 'l' ? 1 : -1;
  xml.refuse(table, fmt::format("has rotationPoint {}, which is none of insideRail, outsideRail, "
                                "leftRail, rightRail and center",
                                quote(name)));
  return 0;
}

void add_rail_cant(Xml& xml, xml_node table, StationFrame frame, DesignedLine& design,
                   std::vector<Cant>& cant) {
  constexpr int parts_of_a_transition = 32;
  const RailUnits units(xml.number(table, "gauge", 0), frame);
  const CurveSides sides(design);
  Table<double> lifts;
  std::string_view transition;
  for (const xml_node node : elements_at(table, {"CantStation"})) {
    const double distance = xml.number(node, "station") * frame.metres_per_unit - frame.start;
    const double applied = xml.number(node, "appliedCant");
    const std::string_view curvature = node.attribute("curvature").value();
    const double outer_side = curvature == "cw"    ? 1
                              : curvature == "ccw" ? -1
                                                   : sides.high_side_at(distance, applied);
    const double left_above_right =
        std::abs(applied) * units.cant *
        (node.attribute("adverse").as_bool() ? -outer_side : outer_side);
    const double slope = left_above_right / units.gauge;
    const double lift = -pivot_of(xml, table, outer_side) * left_above_right / 2;

    const std::string_view own = node.attribute("transitionType").value();
    const std::string_view type = transition.empty() ? own : transition;
    if (!cant.empty() && cant.back().slope != slope &&
        std::abs(transition_share(type, 0.25) - 0.25) > 1e-6) {
      const auto [first, first_slope] = cant.back();
      const double first_lift = lifts.back().value;
      for (int part = 1; part < parts_of_a_transition; ++part) {
        const double along = 1.0 * part / parts_of_a_transition;
        const double share = transition_share(type, along);
        cant.push_back({mix(first, distance, along), mix(first_slope, slope, share)});
        lifts.push_back({cant.back().station, mix(first_lift, lift, share)});
      }
    }
    cant.push_back({distance, slope});
    lifts.push_back({distance, lift});
    transition = own;
  }
  if (!design.height || std::ranges::all_of(lifts, [](const auto& key) { return key.value == 0; }))
    return;
  std::ranges::stable_sort(lifts, {}, &Key<double>::station);
  for (const Key<double>& key : lifts) design.breaks.push_back(key.station);
  design.height = [lifts, of_pivot = design.height](double distance) {
    return of_pivot(distance) + value_at(lifts, distance);
  };
}

/// One curve's superelevation. The road is level across at `begin` and `end`.
struct Superelevation {
  std::optional<double> begin;
  std::optional<double> from;
  std::optional<double> to;
  std::optional<double> end;
  std::optional<double> per_cent;
  bool is_adverse = false;
};

/// Every station is optional, and a curve's way out may be in an element of its own.
std::vector<Superelevation> read_superelevations(Xml& xml, xml_node alignment, StationFrame frame) {
  std::vector<Superelevation> curves;
  bool is_open = false;
  for (const xml_node node : elements_at(alignment, {"Superelevation"})) {
    const auto number = [&](std::string_view name) -> std::optional<double> {
      const xml_node child = child_named(node, name);
      return *child.child_value() == 0 ? std::nullopt : std::optional(xml.numbers(child, 1)[0]);
    };
    const auto distance = [&](std::initializer_list<std::string_view> names,
                              const char* attribute) {
      std::optional<double> station;
      for (const std::string_view name : names) station = station ? station : number(name);
      if (!station && !node.attribute(attribute).empty()) station = xml.number(node, attribute);
      return station ? std::optional(*station * frame.metres_per_unit - frame.start) : std::nullopt;
    };
    const bool only_leaves = !number("FullSuperSta") && !number("BeginRunoffSta") &&
                             !number("BeginRunoutSta") &&
                             (number("RunoffSta") || !number("FullSuperelev"));
    if (!only_leaves || !is_open) {
      curves.push_back({.begin = distance({"BeginRunoffSta", "BeginRunoutSta"}, "staStart"),
                        .from = distance({"FullSuperSta"}, "staStart")});
    }
    Superelevation& curve = curves.back();
    curve.to = distance({"RunoffSta"}, "staEnd");
    curve.end = distance({"StartofRunoutSta", "EndofRunoutSta"}, "staEnd");
    if (!curve.per_cent) curve.per_cent = number("FullSuperelev");
    curve.is_adverse |= std::string_view(child_named(node, "AdverseSE").child_value()) == "adverse";
    is_open = curve.per_cent && !number("RunoffSta");
  }
  return curves;
}

/// Ends a runoff that the file does not give, unless the next curve is too near to leave it room.
void add_level_point(const Table<double>& given, double full, double level,
                     std::vector<Cant>& cant) {
  const double far = 2 * level - full;
  const auto next = std::ranges::upper_bound(given, std::min(full, far), {}, &Key<double>::station);
  if (next == given.end() || next->station >= std::max(full, far)) cant.push_back({level, 0});
}

void add_superelevations(std::span<const Superelevation> curves, const DesignedLine& design,
                         FileLine& line) {
  const CurveSides sides(design);
  double run = 0;
  for (const PlanElement& element : design.elements) run += element.length;
  Table<double> given;
  std::vector<std::pair<double, double>> guessed;
  for (const Superelevation& curve : curves) {
    const double per_cent = curve.per_cent.value_or(0);
    if (per_cent == 0) continue;
    const double from = curve.from.value_or(curve.begin ? curve.to.value_or(0) : 0);
    const double to = curve.to.value_or(curve.from && curve.end ? from : run);
    const double slope = std::abs(per_cent) / 100 * (curve.is_adverse ? -1 : 1) *
                         sides.high_side_at((from + to) / 2, per_cent);
    given.insert(given.end(), {{from, slope}, {to, slope}});
    const double runoff = usual_runoff * std::abs(slope);
    if (curve.begin) given.push_back({std::min(*curve.begin, from - 0.01), 0});
    if (curve.end) given.push_back({std::max(*curve.end, to + 0.01), 0});
    if (!curve.begin && from > 0) guessed.emplace_back(from, from - runoff);
    if (!curve.end && to < run) guessed.emplace_back(to, to + runoff);
  }
  std::ranges::stable_sort(given, {}, &Key<double>::station);
  for (const auto& [station, slope] : given) line.cant.push_back({station, slope});
  for (const auto& [full, level] : guessed) add_level_point(given, full, level, line.cant);
  if (!guessed.empty()) {
    line.notes.emplace_back(
        "its superelevation does not say where some runoffs begin or end; giving those 7.2 m for "
        "each per cent");
  }
}

}  // namespace

void read_cant(Xml& xml, xml_node alignment, StationFrame frame, DesignedLine& design,
               FileLine& line) {
  if (const xml_node table = child_named(alignment, "Cant")) {
    add_rail_cant(xml, table, frame, design, line.cant);
  } else {
    add_superelevations(read_superelevations(xml, alignment, frame), design, line);
  }
}

}  // namespace berm
