// OpenStreetMap's XML, and the JSON of its Overpass service. GDAL reads only XML whose nodes come
// first and in order, which is not what editors and Overpass save.

#include <algorithm>
#include <unordered_map>

#include "formats/lines/ways.hpp"

namespace berm {
namespace {

/// An extract may lack some of a way's nodes. Each stretch that has them all is a way.
void add_stretches(const std::string& id, std::span<const std::optional<Vec3>> nodes,
                   const Tags& tags, WayList& ways) {
  FileLine empty{.ids = {id}};
  if (std::ranges::count(nodes, std::optional<Vec3>()) > 0)
    empty.notes = {"a way has nodes that the file lacks, and is broken off at those"};
  FileLine way = empty;
  for (const std::optional<Vec3>& node : nodes) {
    if (node) {
      way.points.push_back(*node);
    } else {
      ways.add(std::exchange(way, empty), tags);
    }
  }
  ways.add(std::move(way), tags);
}

class OsmNodes {
 public:
  void add(const std::string& id, std::optional<Vec3> place) {
    if (place) places_[id] = *place;
  }

  std::optional<Vec3> find(const std::string& id) const {
    const auto found = places_.find(id);
    return found == places_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::unordered_map<std::string, Vec3> places_;
};

Result<FileLines> finished(std::vector<FileLine> ways, bool has_any_way) {
  if (has_any_way && ways.empty()) {
    return fail(
        "has ways, but not their nodes; ask Overpass for `out geom;`, or save the nodes with them");
  }
  keep_roads_and_rails(ways);
  return FileLines{.lines = std::move(ways), .crs = degrees_crs, .are_ways = true};
}

}  // namespace

Result<FileLines> read_osm(Xml& xml, const LineRequest& request) {
  const auto place_of = [&](pugi::xml_node node) -> std::optional<Vec3> {
    if (node.attribute("lat").empty()) return std::nullopt;
    return Vec3{xml.number(node, "lon"), xml.number(node, "lat"), 0};
  };
  OsmNodes nodes;
  for (const pugi::xml_node node : xml.root().children("node"))
    nodes.add(node.attribute("id").value(), place_of(node));
  WayList list{request};
  for (const pugi::xml_node way : xml.root().children("way")) {
    // An editor keeps what was deleted until it is uploaded.
    if (std::string_view(way.attribute("action").value()) == "delete" ||
        !way.attribute("visible").as_bool(true))
      continue;
    std::vector<std::optional<Vec3>> places;
    for (const pugi::xml_node node : way.children("nd")) {
      places.push_back(place_of(node));
      if (!places.back()) places.back() = nodes.find(node.attribute("ref").value());
    }
    const auto tags = [&](const char* key) {
      return std::string(way.find_child_by_attribute("tag", "k", key).attribute("v").value());
    };
    add_stretches(way.attribute("id").value(), places, tags, list);
  }
  BERM_TRY(xml.status());
  return finished(std::move(list.ways), !xml.root().child("way").empty());
}

Result<FileLines> read_overpass(const Json& document, const LineRequest& request) {
  const auto place_of = [](const Json& node) -> std::optional<Vec3> {
    if (!member(node, "lon").is_number() || !member(node, "lat").is_number()) return std::nullopt;
    return Vec3{node["lon"].get<double>(), node["lat"].get<double>(), 0};
  };
  const Json& elements = member(document, "elements");
  OsmNodes nodes;
  for (const Json& element : elements) {
    if (member(element, "type") == "node")
      nodes.add(member(element, "id").dump(), place_of(element));
  }
  WayList list{request};
  bool has_any_way = false;
  for (const Json& way : elements) {
    if (member(way, "type") != "way") continue;
    has_any_way = true;
    std::vector<std::optional<Vec3>> places;
    for (const Json& node : member(way, "geometry")) places.push_back(place_of(node));
    if (places.empty()) {
      for (const Json& id : member(way, "nodes")) places.push_back(nodes.find(id.dump()));
    }
    add_stretches(member(way, "id").dump(), places, tags_in(way), list);
  }
  return finished(std::move(list.ways), has_any_way);
}

}  // namespace berm
