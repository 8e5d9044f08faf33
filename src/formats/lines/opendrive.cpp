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

/// The side is a cubic in the distance ahead, and the element's length is measured along the curve.
PlanElement read_poly3(const Cubic& side, Vec2 start, Vec2 ahead, double run) {
  constexpr int steps = 512;
  std::vector<double> lengths{0};
  for (int i = 1; i <= steps; ++i) {
    lengths.push_back(lengths.back() +
                      std::hypot(run / steps, side(run * i / steps) - side(run * (i - 1) / steps)));
  }
  return {run, [=](double along) {
            const auto next = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, along);
            const double u = run / steps *
                             (static_cast<double>(next - lengths.begin()) -
                              (next[0] - along) / std::fmax(next[0] - next[-1], 1e-12));
            return start + ahead * u + left_of(ahead) * side(u);
          }};
}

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
  if (const xml_node cubic = child_named(node, "poly3")) {
    return read_poly3(Cubic::read(xml, cubic, ""), start, {std::cos(heading), std::sin(heading)},
                      run);
  }
  if (child_named(node, "line").empty())
    xml.refuse(node, "is not a line, an arc, a spiral, a poly3 or a paramPoly3");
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

/// The roll is an angle, and is positive where the road falls to the right.
std::vector<Cant> read_roll(Xml& xml, xml_node road, const DesignedLine& design) {
  constexpr double step = 2;
  double end = 0;
  for (const PlanElement& element : design.elements) end += element.length;
  const std::vector<xml_node> nodes = elements_at(road, {"lateralProfile", "superelevation"});
  std::vector<Cant> cant;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Cubic roll = Cubic::read(xml, nodes[i], "");
    const double from = xml.number(nodes[i], "s");
    const double run = (i + 1 < nodes.size() ? xml.number(nodes[i + 1], "s") - 0.01 : end) - from;
    const bool is_even = roll.terms[2] == 0 && roll.terms[3] == 0;
    const int steps = is_even ? 1 : static_cast<int>(std::clamp(run / step, 4.0, 200.0));
    for (int part = 0; part <= steps && run > 0; ++part)
      cant.push_back({from + run * part / steps, std::tan(roll(run * part / steps))});
  }
  return cant;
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
  line.cant = read_roll(xml, road, design);
  for (const auto& [tag, kind] :
       {std::pair("tunnel", Span::Kind::tunnel), std::pair("bridge", Span::Kind::bridge)}) {
    for (const xml_node node : elements_at(road, {"objects", tag})) {
      design.spans.push_back(
          {kind, xml.number(node, "s"), xml.number(node, "s") + xml.number(node, "length")});
    }
  }
  BERM_TRY(xml.status());
  note_misfit(worst.first, worst.second, line);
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
