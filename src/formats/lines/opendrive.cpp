#include <algorithm>
#include <cmath>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/lines/trace.hpp"

namespace berm {
namespace {

using pugi::xml_node;

/// Lowest power first.
struct Cubic {
  std::array<double, 4> terms;

  static Cubic read(Xml& xml, xml_node node, const std::string& suffix) {
    const auto term = [&](const char* letter) {
      return xml.number(node, (letter + suffix).c_str());
    };
    return {{term("a"), term("b"), term("c"), term("d")}};
  }

  double operator()(double t) const {
    return terms[0] + t * (terms[1] + t * (terms[2] + t * terms[3]));
  }
};

PlanElement read_geometry(Xml& xml, xml_node node) {
  const Vec2 start{xml.number(node, "x"), xml.number(node, "y")};
  const double heading = xml.number(node, "hdg");
  const double run = xml.number(node, "length");
  if (const xml_node arc = child_named(node, "arc")) {
    return clothoid(start, heading, xml.number(arc, "curvature"), xml.number(arc, "curvature"),
                    run);
  }
  if (const xml_node spiral = child_named(node, "spiral")) {
    return clothoid(start, heading, xml.number(spiral, "curvStart"), xml.number(spiral, "curvEnd"),
                    run);
  }
  if (const xml_node cubics = child_named(node, "paramPoly3")) {
    const double scale =
        std::string_view(cubics.attribute("pRange").value()) == "arcLength" || run == 0 ? 1
                                                                                        : 1 / run;
    const Vec2 ahead{std::cos(heading), std::sin(heading)};
    return {run, [=, u = Cubic::read(xml, cubics, "U"),
                  v = Cubic::read(xml, cubics, "V")](double along) {
              return start + ahead * u(along * scale) + Vec2{-ahead.y, ahead.x} * v(along * scale);
            }};
  }
  if (child_named(node, "line").empty())
    xml.refuse(node, "is not a line, an arc, a spiral or a paramPoly3");
  return clothoid(start, heading, 0, 0, run);
}

void read_heights(Xml& xml, xml_node road, DesignedLine& design) {
  std::vector<std::pair<double, Cubic>> pieces;
  for (const xml_node node : elements_at(road, {"elevationProfile", "elevation"})) {
    pieces.emplace_back(xml.number(node, "s"), Cubic::read(xml, node, ""));
    design.breaks.push_back(pieces.back().first);
  }
  if (pieces.empty()) return;
  design.height = [pieces](double station) {
    const auto piece =
        std::upper_bound(pieces.begin() + 1, pieces.end(), station,
                         [](double at, const auto& each) { return at < each.first; }) -
        1;
    return piece->second(station - piece->first);
  };
}

Result<FileLine> read_road(Xml& xml, xml_node road) {
  const char* name = road.attribute("name").value();
  FileLine line{.name = *name != 0 ? name : road.attribute("id").value(),
                .running = Corridor::Running::road};
  DesignedLine design;
  std::pair<double, double> worst;
  for (const xml_node node : elements_at(road, {"planView", "geometry"})) {
    const PlanElement element = read_geometry(xml, node);
    if (!design.elements.empty()) {
      worst = std::max(
          worst, {length(design.elements.back().at(design.elements.back().length) - element.at(0)),
                  xml.number(node, "s")});
    }
    design.elements.push_back(element);
  }
  read_heights(xml, road, design);
  for (const auto& [tag, kind] :
       {std::pair("tunnel", Span::Kind::tunnel), std::pair("bridge", Span::Kind::bridge)}) {
    for (const xml_node node : elements_at(road, {"objects", tag})) {
      design.spans.push_back(
          {kind, xml.number(node, "s"), xml.number(node, "s") + xml.number(node, "length")});
    }
  }
  BERM_TRY(xml.status());
  note_misfit(worst.first, worst.second, line);
  if (!elements_at(road, {"lateralProfile", "superelevation"}).empty())
    line.notes.emplace_back("its cant is not applied: the formation is level across");
  BERM_TRY(trace(std::move(design), line));
  return line;
}

}  // namespace

Result<FileLines> read_opendrive(Xml& xml) {
  const xml_node header = child_named(xml.root(), "header");
  FileLines found{.crs = child_named(header, "geoReference").child_value()};
  found.crs.erase(0, found.crs.find_first_not_of(" \t\n"));
  const xml_node offset = child_named(header, "offset");
  const Vec3 shift{xml.number(offset, "x", 0), xml.number(offset, "y", 0),
                   xml.number(offset, "z", 0)};
  const Vec2 east{std::cos(xml.number(offset, "hdg", 0)), std::sin(xml.number(offset, "hdg", 0))};
  for (const xml_node road : elements_at(xml.root(), {"road"})) {
    Result<FileLine> line = read_road(xml, road);
    BERM_TRY(line);
    for (Vec3& point : line->points) {
      point = shift + Vec3{point.x * east.x - point.y * east.y, point.x * east.y + point.y * east.x,
                           point.z};
    }
    found.lines.push_back(std::move(*line));
  }
  return found;
}

}  // namespace berm
