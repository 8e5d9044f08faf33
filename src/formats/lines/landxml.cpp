// Directions and their units vary from writer to writer, so each element is built from its
// coordinates.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/landxml_frame.hpp"
#include "formats/lines/landxml_cant.hpp"
#include "formats/lines/trace.hpp"

namespace berm {
namespace {

using pugi::xml_node;

double heading_of(Vec2 direction) { return std::atan2(direction.y, direction.x); }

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

class AlignmentReader {
 public:
  AlignmentReader(Xml& xml, const LandXmlFrame& frame)
      : xml_(xml), unit_(frame.metres_in_plan), height_unit_(frame.metres_in_height) {}

  Result<FileLine> read(xml_node alignment) && {
    line_ = {.name = alignment.attribute("name").value(),
             .start_station = xml_.number(alignment, "staStart", 0) * unit_};
    for (const xml_node element : child_named(alignment, "CoordGeom").children())
      read_element(element);
    const std::vector<xml_node> profiles = elements_at(alignment, {"Profile", "ProfAlign"});
    if (!profiles.empty()) read_profile(profiles.front());
    BERM_TRY(xml_.status());
    if (profiles.size() > 1)
      line_.notes.push_back(fmt::format("it has {} profiles; taking the first", profiles.size()));
    for (const xml_node node : elements_at(alignment, {"StaEquation"})) {
      line_.equations.push_back(
          {distance_of(node, "staInternal"), xml_.number(node, "staAhead") * unit_});
    }
    std::ranges::sort(line_.equations, {}, &StationEquation::back);
    std::erase_if(line_.equations,
                  [&](const StationEquation& each) { return each.back >= distance_; });
    line_.cant = read_cant(xml_, alignment, {unit_, line_.start_station}, design_);
    BERM_TRY(xml_.status());
    // One at the start only says what the first station is.
    while (!line_.equations.empty() && line_.equations.front().back < 0.002) {
      line_.start_station = line_.equations.front().ahead - line_.equations.front().back;
      line_.equations.erase(line_.equations.begin());
    }
    line_.running =
        child_named(alignment, "Cant").empty() ? Corridor::Running::road : Corridor::Running::track;
    note_misfit(worst_.first, worst_.second, line_);
    BERM_TRY(trace(std::move(design_), line_));
    return std::move(line_);
  }

 private:
  double distance_of(xml_node node, const char* attribute) {
    return xml_.number(node, attribute) * unit_ - line_.start_station;
  }

  /// Northing comes first.
  Vec2 point(xml_node element, std::string_view name) {
    xml_node node = child_named(element, name);
    if (node.empty()) xml_.refuse(element, fmt::format("has no <{}>", name));
    if (const std::string_view id = node.attribute("pntRef").value();
        !id.empty() && *node.child_value() == 0) {
      for (const xml_node named : elements_at(xml_.root(), {"CgPoints", "CgPoint"})) {
        if (named.attribute("name").value() == id) node = named;
      }
    }
    const std::vector<double> values = xml_.numbers(node, 2);
    return Vec2{values[1], values[0]} * unit_;
  }

  void read_element(xml_node node) {
    const std::string_view kind = local_name(node);
    if (kind.empty() || kind == "Feature") return;
    if (kind == "IrregularLine") {
      read_polyline(node);
      return;
    }
    if (kind != "Line" && kind != "Curve" && kind != "Spiral") {
      xml_.refuse(node, "is not read; export the alignment as lines, curves and spirals");
      return;
    }
    const Vec2 start = point(node, "Start");
    const Vec2 end = point(node, "End");
    if (length(end - start) < 1e-4 && xml_.number(node, "length", 0) < 1e-3) return;
    if (!design_.elements.empty()) note_end(length(start - last_end_));
    const double turn = std::string_view(node.attribute("rot").value()) == "cw" ? -1 : 1;
    if (kind == "Line") {
      design_.elements.push_back(
          clothoid(start, heading_of(end - start), 0, 0, length(end - start)));
    } else if (kind == "Curve") {
      design_.elements.push_back(arc(node, start, end, turn));
    } else {
      design_.elements.push_back(spiral(node, start, end, turn));
    }
    const PlanElement& element = design_.elements.back();
    distance_ += element.length;
    note_end(length(element.at(element.length) - end));
    last_end_ = end;
  }

  void read_polyline(xml_node node) {
    const xml_node flat = child_named(node, "PntList2D");
    const xml_node list = flat.empty() ? child_named(node, "PntList3D") : flat;
    const std::size_t stride = flat.empty() ? 3 : 2;
    const std::vector<double> values =
        list.empty() ? std::vector<double>() : xml_.numbers(list, stride);
    std::vector<Vec2> points{point(node, "Start")};
    for (std::size_t i = 0; i + stride <= values.size(); i += stride)
      points.push_back(Vec2{values[i + 1], values[i]} * unit_);
    points.push_back(last_end_ = point(node, "End"));
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Vec2 step = points[i] - points[i - 1];
      design_.elements.push_back(clothoid(points[i - 1], heading_of(step), 0, 0, length(step)));
      distance_ += length(step);
    }
  }

  Vec2 centre_of(xml_node node, Vec2 start, Vec2 end, double turn) {
    if (!child_named(node, "Center").empty() || node.attribute("radius").empty() || start == end)
      return point(node, "Center");
    const double radius = std::abs(xml_.number(node, "radius")) * unit_;
    const double chord = length(end - start);
    const double aside = std::sqrt(std::max(0.0, radius * radius - chord * chord / 4));
    const bool is_long = xml_.number(node, "length", 0) * unit_ > std::numbers::pi * radius;
    return (start + end) * 0.5 + left_of(end - start) * ((is_long ? -turn : turn) * aside / chord);
  }

  /// Its length, where the file gives that, says which way round it goes better than "rot" does.
  PlanElement arc(xml_node node, Vec2 start, Vec2 end, double turn) {
    const Vec2 centre = centre_of(node, start, end, turn);
    const Vec2 from = start - centre;
    const Vec2 to = end - centre;
    const double radius = length(from);
    double angle = turn * std::atan2(cross(from, to), dot(from, to));
    if (angle <= 0) angle += 2 * std::numbers::pi;
    const double other = 2 * std::numbers::pi - angle;
    const double given = xml_.number(node, "length", 0) * unit_ / radius;
    const bool is_reversed = given > 0
                                 ? std::abs(other - given) < 0.01 && std::abs(angle - given) > 0.05
                                 : node.attribute("rot").empty() && other < angle;
    if (is_reversed) {
      turn = -turn;
      angle = other;
      line_.notes.push_back(
          fmt::format(R"(the curve at station {:.3f} is taken for "{}", which fits it)",
                      line_.start_station + distance_, turn < 0 ? "cw" : "ccw"));
    }
    return clothoid(start, heading_of(from) + turn * std::numbers::pi / 2, turn / radius,
                    turn / radius, angle * radius);
  }

  /// It is turned so that its chord points at its end.
  PlanElement spiral(xml_node node, Vec2 start, Vec2 end, double turn) {
    if (const std::string_view type = node.attribute("spiType").as_string("clothoid");
        type != "clothoid") {
      line_.notes.push_back(
          fmt::format("a spiral of type {} is taken for a clothoid", quote(type)));
    }
    const auto curvature = [&](const char* attribute) {
      const double radius = std::abs(xml_.number_or_infinity(node, attribute)) * unit_;
      return radius == 0 ? 0 : turn / radius;
    };
    const double first = curvature("radiusStart");
    const double last = curvature("radiusEnd");
    const double run = xml_.number(node, "length") * unit_;
    return clothoid(start,
                    heading_of(end - start) - heading_of(clothoid({}, 0, first, last, run).at(run)),
                    first, last, run);
  }

  void note_end(double misfit) {
    worst_ = std::max(worst_, {misfit, line_.start_station + distance_});
  }

  void read_profile(xml_node profile) {
    std::vector<Crest> crests;
    for (const xml_node node : profile.children()) {
      const std::string_view kind = local_name(node);
      if (kind != "PVI" && !kind.ends_with("Curve")) continue;
      const std::vector<double> values = xml_.numbers(node, 2);
      Crest crest{values[0] * unit_ - line_.start_station, values[1] * height_unit_};
      if (kind == "CircCurve") crest.radius = std::abs(xml_.number(node, "radius")) * unit_;
      if (kind == "ParaCurve") crest.before = crest.after = xml_.number(node, "length") * unit_ / 2;
      if (kind == "UnsymParaCurve") {
        crest = {crest.station, crest.height, xml_.number(node, "lengthIn") * unit_,
                 xml_.number(node, "lengthOut") * unit_};
      }
      if (!crests.empty() && crest.station < crests.back().station)
        xml_.refuse(node, "is at a lower station than the one before it");
      if (crests.empty() || crest.station > crests.back().station) crests.push_back(crest);
    }
    if (crests.size() < 2) return;
    for (std::size_t i = 1; i + 1 < crests.size(); ++i) {
      Crest& crest = crests[i];
      if (crest.radius > 0) {
        const double in = std::atan(grade_between(crests[i - 1], crest));
        const double out = std::atan(grade_between(crest, crests[i + 1]));
        const double tangent = crest.radius * std::tan(std::abs(out - in) / 2);
        crest.before = tangent * std::cos(in);
        crest.after = tangent * std::cos(out);
      }
      design_.breaks.insert(design_.breaks.end(), {crest.station - crest.before, crest.station,
                                                   crest.station + crest.after});
    }
    if (crests.front().station > 1 || crests.back().station < distance_ - 1) {
      line_.notes.emplace_back(
          "its profile is shorter than the line; its end grades are carried on");
    }
    design_.height = [crests](double station) { return height_at(crests, station); };
  }

  Xml& xml_;
  double unit_;
  double height_unit_;
  FileLine line_;
  DesignedLine design_;
  double distance_ = 0;
  Vec2 last_end_;
  /// The greatest misfit, and its station.
  std::pair<double, double> worst_;
};

}  // namespace

Result<FileLines> read_landxml(Xml& xml) {
  const LandXmlFrame frame = LandXmlFrame::of(xml);
  FileLines found{.crs = frame.crs};
  for (const xml_node alignment : elements_at(xml.root(), {"Alignments", "Alignment"})) {
    Result<FileLine> line = AlignmentReader(xml, frame).read(alignment);
    BERM_TRY(line);
    if (!frame.has_units) line->notes.emplace_back(LandXmlFrame::no_units);
    found.lines.push_back(std::move(*line));
  }
  return found;
}

}  // namespace berm
