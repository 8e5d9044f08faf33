// Directions and their units vary from writer to writer, so each element is built from its
// coordinates.

#include "formats/lines/landxml_plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/vectors.hpp"
#include "formats/lines/spirals.hpp"

namespace berm {
namespace {

using pugi::xml_node;

double heading_of(Vec2 direction) { return std::atan2(direction.y, direction.x); }

class PlanReader {
 public:
  PlanReader(Xml& xml, const LandXmlFrame& frame, FileLine& line)
      : xml_(xml), unit_(frame.metres_in_plan), height_unit_(frame.metres_in_height), line_(line) {}

  LandXmlPlan read(xml_node geometry) && {
    for (const xml_node element : geometry.children()) read_element(element);
    if (std::ranges::any_of(plan_.heights, [](const auto& key) { return std::isnan(key.value); }))
      plan_.heights.clear();
    return std::move(plan_);
  }

 private:
  /// Northing comes first. Without a height, z is NaN.
  Vec3 point_of(std::span<const double> values) const {
    return {values[1] * unit_, values[0] * unit_,
            values.size() > 2 ? values[2] * height_unit_ : NAN};
  }

  Vec3 point(xml_node element, std::string_view name) {
    xml_node node = child_named(element, name);
    if (node.empty()) xml_.refuse(element, fmt::format("has no <{}>", name));
    if (const std::string_view id = node.attribute("pntRef").value();
        !id.empty() && *node.child_value() == 0) {
      if (!has_named_points_) add_named_points(xml_.root());
      if (named_points_.contains(id)) node = named_points_[id];
    }
    return point_of(xml_.numbers(node, 2));
  }

  void add_named_points(xml_node parent) {
    has_named_points_ = true;
    for (const xml_node node : parent.children()) {
      if (local_name(node) == "CgPoints") add_named_points(node);
      if (local_name(node) == "CgPoint") named_points_[node.attribute("name").value()] = node;
    }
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
    const Vec3 start = point(node, "Start");
    const Vec3 end = point(node, "End");
    if (length(plan(end - start)) < 1e-4 && xml_.number(node, "length", 0) < 1e-3) return;
    const double turn = std::string_view(node.attribute("rot").value()) == "cw" ? -1 : 1;
    add(kind == "Line"    ? straight(plan(start), plan(end))
        : kind == "Curve" ? arc(node, plan(start), plan(end), turn)
                          : spiral(node, plan(start), plan(end), turn),
        start, end);
  }

  void read_polyline(xml_node node) {
    const xml_node flat = child_named(node, "PntList2D");
    const xml_node list = flat.empty() ? child_named(node, "PntList3D") : flat;
    const std::size_t stride = flat.empty() ? 3 : 2;
    const std::vector<double> values =
        list.empty() ? std::vector<double>() : xml_.numbers(list, stride);
    std::vector<Vec3> points{point(node, "Start")};
    for (std::size_t i = 0; i + stride <= values.size(); i += stride)
      points.push_back(point_of(std::span(values).subspan(i, stride)));
    points.push_back(point(node, "End"));
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (plan(points[i - 1]) != plan(points[i]))
        add(straight(plan(points[i - 1]), plan(points[i])), points[i - 1], points[i]);
    }
  }

  void add(PlanElement element, Vec3 start, Vec3 end) {
    if (plan_.elements.empty()) {
      plan_.heights.push_back({0, start.z});
    } else {
      plan_.misfit.include(length(plan(start) - last_end_), line_.start_station + plan_.length);
    }
    plan_.length += element.length;
    plan_.misfit.include(length(element.at(element.length) - plan(end)),
                         line_.start_station + plan_.length);
    plan_.heights.push_back({plan_.length, end.z});
    plan_.elements.push_back(std::move(element));
    last_end_ = plan(end);
  }

  static PlanElement straight(Vec2 start, Vec2 end) {
    return clothoid(start, heading_of(end - start), 0, 0, length(end - start));
  }

  Vec2 centre_of(xml_node node, Vec2 start, Vec2 end, double turn) {
    if (!child_named(node, "Center").empty() || node.attribute("radius").empty() || start == end)
      return plan(point(node, "Center"));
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
                      line_.start_station + plan_.length, turn < 0 ? "cw" : "ccw"));
    }
    return clothoid(start, heading_of(from) + turn * std::numbers::pi / 2, turn / radius,
                    turn / radius, angle * radius);
  }

  PlanElement spiral(xml_node node, Vec2 start, Vec2 end, double turn) {
    const auto curvature = [&](const char* attribute) {
      const double radius = std::abs(xml_.number_or_infinity(node, attribute)) * unit_;
      return radius == 0 ? 0 : turn / radius;
    };
    Spiral given{node.attribute("spiType").as_string("clothoid"), start, end};
    if (!child_named(node, "PI").empty()) given.corner = plan(point(node, "PI"));
    if (given.corner && node.attribute("rot").empty())
      turn = cross(*given.corner - start, end - *given.corner) < 0 ? -1 : 1;
    given.first_curvature = curvature("radiusStart");
    given.last_curvature = curvature("radiusEnd");
    given.length = xml_.number(node, "length") * unit_;
    const Result<PlanElement> element = element_of(given);
    if (!element) xml_.refuse(node, element.error().message);
    return element ? *element : straight(start, end);
  }

  Xml& xml_;
  double unit_;
  double height_unit_;
  FileLine& line_;
  LandXmlPlan plan_;
  Vec2 last_end_;
  bool has_named_points_ = false;
  std::map<std::string_view, xml_node> named_points_;
};

}  // namespace

LandXmlPlan read_plan(Xml& xml, xml_node geometry, const LandXmlFrame& frame, FileLine& line) {
  return PlanReader(xml, frame, line).read(geometry);
}

}  // namespace berm
