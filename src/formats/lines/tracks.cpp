// GPX and GeoJSON.

#include <algorithm>
#include <cmath>

#include "base/units.hpp"
#include "formats/lines/line.hpp"
#include "formats/text/json.hpp"

namespace berm {
namespace {

constexpr const char* degrees = "EPSG:4326";

FileLine read_track(Xml& xml, pugi::xml_node track, const std::vector<pugi::xml_node>& points) {
  FileLine line{.name = child_named(track, "name").child_value(),
                .has_heights = true,
                .running = Corridor::Running::road};
  for (const pugi::xml_node point : points) {
    const pugi::xml_node height = child_named(point, "ele");
    line.has_heights = line.has_heights && !height.empty();
    line.points.push_back({xml.number(point, "lon"), xml.number(point, "lat"),
                           height.empty() ? 0 : xml.numbers(height, 1).front()});
  }
  return line;
}

/// Null if it is not there.
const Json& member(const Json& object, const char* key) {
  static const Json nothing;
  return object.is_object() && object.contains(key) ? object[key] : nothing;
}

/// As OpenStreetMap has it: any value but "no" is a yes.
bool is_tagged(const Json& tags, const char* key) {
  const Json& value = member(tags, key);
  return !value.is_null() && value != "no" && value != false && value != Json(std::string());
}

Result<void> add_way(const Json& coordinates, const Json& tags, std::vector<FileLine>& ways) {
  FileLine way{
      .has_heights = true,
      .running = is_tagged(tags, "highway") ? Corridor::Running::road : Corridor::Running::track};
  if (const Json& name = member(tags, "name"); name.is_string()) way.name = name.get<std::string>();
  std::vector<std::vector<double>> positions;
  if (const Result<void> read = convert(coordinates, positions); !read)
    return fail("\"coordinates\" {}", read.error().message);
  for (const std::vector<double>& position : positions) {
    if (position.size() < 2)
      return fail("a position has {} numbers, and needs 2 or 3", position.size());
    way.has_heights = way.has_heights && position.size() > 2;
    way.points.push_back({position[0], position[1], position.size() > 2 ? position[2] : 0});
  }
  if (way.points.size() < 2) return {};
  if (is_tagged(tags, "tunnel") || is_tagged(tags, "bridge")) {
    way.runs.push_back({is_tagged(tags, "tunnel") ? Span::Kind::tunnel : Span::Kind::bridge, 0,
                        way.points.size() - 1});
  }
  ways.push_back(std::move(way));
  return {};
}

Result<void> add_ways(const Json& object, const Json& tags, std::vector<FileLine>& ways) {
  const Json& type = member(object, "type");
  if (type == "Feature")
    return add_ways(member(object, "geometry"), member(object, "properties"), ways);
  if (type == "LineString") return add_way(member(object, "coordinates"), tags, ways);
  const bool is_multiple = type == "MultiLineString";
  std::size_t number = 0;
  for (const Json& part : member(object, is_multiple                    ? "coordinates"
                                         : type == "GeometryCollection" ? "geometries"
                                                                        : "features")) {
    ++number;
    const Result<void> added = is_multiple ? add_way(part, tags, ways) : add_ways(part, tags, ways);
    if (!added) return within(fmt::format("item {}", number), added.error());
  }
  return {};
}

}  // namespace

Result<FileLines> read_gpx(Xml& xml) {
  FileLines found{.crs = degrees, .is_recorded = true};
  for (const pugi::xml_node track : elements_at(xml.root(), {"trk"}))
    found.lines.push_back(read_track(xml, track, elements_at(track, {"trkseg", "trkpt"})));
  for (const pugi::xml_node route : elements_at(xml.root(), {"rte"}))
    found.lines.push_back(read_track(xml, route, elements_at(route, {"rtept"})));
  BERM_TRY(xml.status());
  return found;
}

Result<FileLines> read_geojson(std::string_view text, bool world_has_crs) {
  const Result<Json> document = parse_json(text);
  BERM_TRY(document);
  FileLines found;
  BERM_TRY(add_ways(*document, {}, found.lines));
  if (found.lines.empty()) return found;
  const auto in_degrees = [](const FileLine& way) {
    return std::ranges::all_of(
        way.points, [](Vec3 point) { return std::abs(point.x) <= 180 && std::abs(point.y) <= 90; });
  };
  const bool may_be_degrees = std::ranges::all_of(found.lines, in_degrees);
  if (const Json& name = member(member(member(*document, "crs"), "properties"), "name");
      name.is_string()) {
    found.crs = name.get<std::string>();
    found.is_unconverted = true;
  } else if (may_be_degrees && (world_has_crs || plan_length(found.lines.front().points) < 1)) {
    found.crs = degrees;
  }
  const double east_scale =
      may_be_degrees && !found.crs.empty()
          ? std::cos(found.lines.front().points.front().y * radians_per_degree)
          : 1;
  found.lines = join_ways(std::move(found.lines), east_scale);
  return found;
}

}  // namespace berm
