#include "formats/lines/landxml_profile.hpp"

#include <algorithm>

#include "base/vectors.hpp"

namespace berm {
namespace {

/// A point of vertical intersection, and the curve about it.
struct Crest {
  double station;
  double height;
  /// In plan, before and after it.
  double before = 0;
  double after = 0;
  /// Of a circular curve; otherwise it is parabolic.
  double radius = 0;
};

double grade_between(const Crest& a, const Crest& b) {
  return (b.height - a.height) / (b.station - a.station);
}

/// How far a vertical curve lies above its straights at a station.
double curve_offset(const Crest& crest, double grade_in, double grade_out, double station) {
  const double along = station - crest.station;
  if (along <= -crest.before || along >= crest.after) return 0;
  if (crest.radius == 0) {
    const double share = along < 0 ? 1 + along / crest.before : 1 - along / crest.after;
    return (grade_out - grade_in) * crest.before * crest.after / (crest.before + crest.after) / 2 *
           share * share;
  }
  const double up = grade_out > grade_in ? crest.radius : -crest.radius;
  const Vec2 middle = Vec2{-crest.before, -crest.before * grade_in} +
                      Vec2{-grade_in, 1} * (up / std::hypot(1, grade_in));
  return middle.y -
         std::copysign(std::sqrt(up * up - (along - middle.x) * (along - middle.x)), up) -
         along * (along < 0 ? grade_in : grade_out);
}

double height_at(const std::vector<Crest>& crests, double station) {
  const std::size_t next =
      std::upper_bound(crests.begin() + 1, crests.end() - 1, station,
                       [](double at, const Crest& crest) { return at < crest.station; }) -
      crests.begin();
  double height = crests[next].height +
                  grade_between(crests[next - 1], crests[next]) * (station - crests[next].station);
  for (std::size_t i = std::max<std::size_t>(next - 1, 1); i <= next && i + 1 < crests.size();
       ++i) {
    height += curve_offset(crests[i], grade_between(crests[i - 1], crests[i]),
                           grade_between(crests[i], crests[i + 1]), station);
  }
  return height;
}

}  // namespace

ProfileRange read_profile(Xml& xml, pugi::xml_node profile, StationFrame frame,
                          double metres_in_height, DesignedLine& design) {
  const double unit = frame.metres_per_unit;
  std::vector<Crest> crests;
  for (const pugi::xml_node node : profile.children()) {
    const std::string_view kind = local_name(node);
    if (kind != "PVI" && !kind.ends_with("Curve")) continue;
    const std::vector<double> values = xml.numbers(node, 2);
    Crest crest{values[0] * unit - frame.start, values[1] * metres_in_height};
    if (kind == "CircCurve") crest.radius = std::abs(xml.number(node, "radius")) * unit;
    if (kind == "ParaCurve") crest.before = crest.after = xml.number(node, "length") * unit / 2;
    if (kind == "UnsymParaCurve") {
      crest = {crest.station, crest.height, xml.number(node, "lengthIn") * unit,
               xml.number(node, "lengthOut") * unit};
    }
    if (!crests.empty() && crest.station < crests.back().station)
      xml.refuse(node, "is at a lower station than the one before it");
    if (crests.empty() || crest.station > crests.back().station) crests.push_back(crest);
  }
  if (crests.size() < 2) return {};
  for (std::size_t i = 1; i + 1 < crests.size(); ++i) {
    Crest& crest = crests[i];
    if (crest.radius > 0) {
      const double in = std::atan(grade_between(crests[i - 1], crest));
      const double out = std::atan(grade_between(crest, crests[i + 1]));
      const double tangent = crest.radius * std::tan(std::abs(out - in) / 2);
      crest.before = tangent * std::cos(in);
      crest.after = tangent * std::cos(out);
    }
    design.breaks.insert(design.breaks.end(), {crest.station - crest.before, crest.station,
                                               crest.station + crest.after});
  }
  design.height = [crests](double station) { return height_at(crests, station); };
  return {crests.front().station, crests.back().station};
}

}  // namespace berm
