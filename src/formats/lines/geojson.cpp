#include <algorithm>

#include "base/spelling.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

constexpr std::array<std::string_view, 9> geojson_types{
    "FeatureCollection", "Feature", "GeometryCollection", "LineString", "MultiLineString", "Point",
    "MultiPoint",        "Polygon", "MultiPolygon"};

Result<void> add_line_string(const Json& coordinates, const Json& properties, WayList& ways) {
  FileLine way{.has_heights = true};
  std::vector<std::vector<double>> positions;
  if (const Result<void> read = convert(coordinates, positions); !read)
    return fail("\"coordinates\" {}", read.error().message);
  for (const std::vector<double>& position : positions) {
    if (position.size() < 2)
      return fail("a position has {} numbers, and needs 2 or 3", position.size());
    way.has_heights = way.has_heights && position.size() > 2;
    way.points.push_back({position[0], position[1], position.size() > 2 ? position[2] : 0});
  }
  ways.add(std::move(way), tags_in(properties));
  return {};
}

Result<void> add_ways(const Json& object, const Json& tags, WayList& ways) {
  if (object.is_null()) return {};
  const Json& given = member(object, "type");
  const std::string type = given.is_string() ? given.get<std::string>() : "";
  if (std::ranges::count(geojson_types, type) == 0)
    return fail("\"type\" is {}; {}", quote(type), suggest(type, geojson_types));
  if (type == "Feature")
    return add_ways(member(object, "geometry"), member(object, "properties"), ways);
  if (type == "LineString") return add_line_string(member(object, "coordinates"), tags, ways);
  const bool is_multiple = type == "MultiLineString";
  std::size_t number = 0;
  for (const Json& part : member(object, is_multiple                    ? "coordinates"
                                         : type == "GeometryCollection" ? "geometries"
                                                                        : "features")) {
    ++number;
    const Result<void> added =
        is_multiple ? add_line_string(part, tags, ways) : add_ways(part, tags, ways);
    if (!added) return within(fmt::format("item {}", number), added.error());
  }
  return {};
}

}  // namespace

Result<FileLines> read_geojson(const Json& document, const LineRequest& request) {
  WayList list{request};
  BERM_TRY(add_ways(document, {}, list));
  FileLines found{.lines = std::move(list.ways), .are_ways = true, .zero_means_none = true};
  const Json& crs = member(member(member(document, "crs"), "properties"), "name");
  if (crs.is_string()) found.crs = crs.get<std::string>();
  return found;
}

}  // namespace berm
