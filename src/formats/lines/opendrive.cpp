#include <algorithm>
#include <cmath>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/lines/opendrive_lanes.hpp"
#include "formats/lines/trace.hpp"

namespace berm {
namespace {

using pugi::xml_node;

/// The side is a cubic in the distance ahead, and the element's length is measured along the curve.
PlanElement read_poly3(const Cubic& side, Vec2 start, Vec2 ahead, double run) {
  // A curve that goes `run` ahead is longer than that, so the element is the first part of it.
  const auto curve = [=](double share) {
    return start + ahead * (run * share) + left_of(ahead) * side(run * share);
  };
  PlanElement element = by_arc_length(curve, std::nullopt);
  element.length = run;
  return element;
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
    const double range =
        std::string_view(cubics.attribute("pRange").value()) == "arcLength" ? run : 1;
    const Vec2 ahead{std::cos(heading), std::sin(heading)};
    return by_arc_length(
        [=, u = Cubic::read(xml, cubics, "U"), v = Cubic::read(xml, cubics, "V")](double share) {
          return start + ahead * u(share * range) + left_of(ahead) * v(share * range);
        },
        run);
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
std::vector<Cant> read_roll(Xml& xml, xml_node road, double end) {
  constexpr double step = 2;
  constexpr double steepest_roll = 1.47;
  const std::vector<xml_node> nodes = elements_at(road, {"lateralProfile", "superelevation"});
  std::vector<Cant> cant;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Cubic roll = Cubic::read(xml, nodes[i], "");
    const double from = xml.number(nodes[i], "s");
    const double run = (i + 1 < nodes.size() ? xml.number(nodes[i + 1], "s") - 0.01 : end) - from;
    // The slope is the angle's tangent, so it changes evenly only while that is small.
    const bool is_slight = std::max(std::abs(roll(0)), std::abs(roll(run))) < 0.05;
    const bool is_even =
        roll.terms[2] == 0 && roll.terms[3] == 0 && (roll.terms[1] == 0 || is_slight);
    const int steps = is_even ? 1 : static_cast<int>(std::fmin(std::fmax(run / step, 16), 200));
    for (int part = 0; part <= steps && run > 0; ++part) {
      const double angle = roll(run * part / steps);
      if (!(std::abs(angle) < steepest_roll))
        xml.refuse(nodes[i], fmt::format("banks by {:.3g} radians; the limit is 1.47", angle));
      cant.push_back({from + run * part / steps, std::tan(angle)});
    }
  }
  return cant;
}

Result<void> read_road(Xml& xml, xml_node road, FileLine& line) {
  DesignedLine design;
  Misfit misfit;
  for (const xml_node node : elements_at(road, {"planView", "geometry"})) {
    const PlanElement element = read_geometry(xml, node);
    if (!design.elements.empty()) {
      const PlanElement& last = design.elements.back();
      misfit.include(length(last.at(last.length) - element.at(0)), xml.number(node, "s"));
    }
    design.elements.push_back(element);
  }
  read_heights(xml, road, design);
  double end = 0;
  for (const PlanElement& element : design.elements) end += element.length;
  line.cant = read_roll(xml, road, end);
  read_lanes(xml, road, end, line);
  for (std::size_t i = 1; i < line.lanes.size(); ++i) {
    if (line.lanes[i].paved != line.lanes[i - 1].paved) {
      design.breaks.insert(design.breaks.end(),
                           {line.lanes[i - 1].distance, line.lanes[i].distance});
    }
  }
  for (const auto& [tag, kind] :
       {std::pair("tunnel", Span::Kind::tunnel), std::pair("bridge", Span::Kind::bridge)}) {
    for (const xml_node node : elements_at(road, {"objects", tag})) {
      design.spans.push_back(
          {kind, xml.number(node, "s"), xml.number(node, "s") + xml.number(node, "length")});
    }
  }
  BERM_TRY(xml.take_status());
  BERM_TRY(misfit.judge(line));
  return trace(std::move(design), line);
}

/// CARLA gives only the origin of its transverse Mercator.
std::string completed_reference(std::string text) {
  text.erase(0, text.find_first_not_of(" \t\n"));
  const bool is_short = text.starts_with('+') && text.find("+lat_0") != std::string::npos &&
                        text.find("+proj") == std::string::npos;
  return is_short ? "+proj=tmerc +datum=WGS84 " + text : text;
}

}  // namespace

Result<FileLines> read_opendrive(const std::shared_ptr<Xml>& xml) {
  const xml_node header = child_named(xml->root(), "header");
  FileLines found{.crs = completed_reference(child_named(header, "geoReference").child_value()),
                  .is_in_metres = true,
                  .metres_in_height = 1};
  const xml_node offset = child_named(header, "offset");
  const Vec3 shift{xml->number(offset, "x", 0), xml->number(offset, "y", 0),
                   xml->number(offset, "z", 0)};
  const Vec2 east{std::cos(xml->number(offset, "hdg", 0)), std::sin(xml->number(offset, "hdg", 0))};
  BERM_TRY(xml->status());
  for (const xml_node road : elements_at(xml->root(), {"road"})) {
    const std::string id = road.attribute("id").value();
    const std::string name = road.attribute("name").value();
    const auto read_design = [=](FileLine& line) {
      Result<void> read = read_road(*xml, road, line);
      for (Vec3& point : line.points) {
        const Vec2 turned = east * point.x + left_of(east) * point.y;
        point = shift + Vec3{turned.x, turned.y, point.z};
      }
      return read;
    };
    found.lines.push_back({.name = name.empty() ? id : name,
                           .ids = id.empty() ? std::vector<std::string>() : std::vector{id},
                           .running = Corridor::Running::road,
                           .read_design = read_design,
                           .stated_length = road.attribute("length").as_double()});
  }
  return found;
}

}  // namespace berm
