// GPX and GeoJSON.

#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "base/units.hpp"
#include "formats/lines/line.hpp"
#include "formats/text/json.hpp"

namespace berm {
namespace {

/// Converters write zero where they have no height.
void drop_zero_heights(FileLine& line) {
  if (!line.has_heights ||
      std::ranges::any_of(line.points, [](Vec3 point) { return point.z != 0; }))
    return;
  line.has_heights = false;
  line.notes.emplace_back("all of its heights are 0; taking that to mean none");
}

/// `known` lists the points that have a height, in order, and is not empty.
void fill_heights(const std::vector<std::size_t>& known, std::vector<Vec3>& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto next = std::ranges::lower_bound(known, i);
    const std::size_t before = next == known.begin() ? *next : next[-1];
    const std::size_t after = next == known.end() ? before : *next;
    const double share =
        after == before ? 0 : static_cast<double>(i - before) / static_cast<double>(after - before);
    points[i].z = std::lerp(points[before].z, points[after].z, share);
  }
}

FileLine read_track(Xml& xml, pugi::xml_node track, const std::vector<pugi::xml_node>& points) {
  FileLine line{.name = child_named(track, "name").child_value(),
                .running = Corridor::Running::road};
  std::vector<std::size_t> known;
  for (const pugi::xml_node point : points) {
    const pugi::xml_node height = child_named(point, "ele");
    if (!height.empty()) known.push_back(line.points.size());
    line.points.push_back({xml.number(point, "lon"), xml.number(point, "lat"),
                           height.empty() ? 0 : xml.numbers(height, 1).front()});
  }
  line.has_heights = 2 * known.size() > points.size();
  if (line.has_heights) fill_heights(known, line.points);
  if (!known.empty() && known.size() < points.size()) {
    line.notes.push_back(
        fmt::format("{} of its {} points have a height; {}", known.size(), points.size(),
                    line.has_heights ? "the rest take theirs from those" : "those are not used"));
  }
  drop_zero_heights(line);
  return line;
}

/// Null if it is not there.
const Json& member(const Json& object, const char* key) {
  static const Json nothing;
  return object.is_object() && object.contains(key) ? object[key] : nothing;
}

/// In lower case, and empty if there is none. Converters put OpenStreetMap's tags among the
/// properties, under "tags", or in the text "other_tags".
std::string tag_of(const Json& properties, const char* key) {
  for (const Json* tags : {&properties, &member(properties, "tags")}) {
    if (const Json& value = member(*tags, key); !value.is_null())
      return lowercase(value.is_string() ? value.get<std::string>() : value.dump());
  }
  const Json& others = member(properties, "other_tags");
  if (!others.is_string()) return "";
  const auto& text = others.get_ref<const std::string&>();
  const std::string start = fmt::format(R"("{}"=>")", key);
  if (text.find(start) == std::string::npos) return "";
  const std::size_t from = text.find(start) + start.size();
  return lowercase(text.substr(from, text.find('"', from) - from));
}

/// Any value but a no is a yes.
bool is_tagged(const Json& properties, const char* key) {
  constexpr std::array<std::string_view, 7> noes{"", "no", "n", "false", "f", "0", "0.0"};
  return std::ranges::find(noes, tag_of(properties, key)) == noes.end();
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
  FileLines found{.crs = degrees_crs, .is_recorded = true};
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
    found.crs = degrees_crs;
  }
  const double east_scale =
      may_be_degrees && !found.crs.empty()
          ? std::cos(found.lines.front().points.front().y * radians_per_degree)
          : 1;
  found.lines = join_ways(std::move(found.lines), east_scale);
  if (found.crs == degrees_crs) std::ranges::for_each(found.lines, drop_zero_heights);
  return found;
}

}  // namespace berm
