#include <algorithm>
#include <cmath>

#include "formats/lines/line.hpp"

namespace berm {
namespace {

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
  return line;
}

}  // namespace

Result<FileLines> read_gpx(Xml& xml) {
  FileLines found{
      .crs = degrees_crs, .metres_in_height = 1, .zero_means_none = true, .is_recorded = true};
  for (const pugi::xml_node track : elements_at(xml.root(), {"trk"}))
    found.lines.push_back(read_track(xml, track, elements_at(track, {"trkseg", "trkpt"})));
  for (const pugi::xml_node route : elements_at(xml.root(), {"rte"}))
    found.lines.push_back(read_track(xml, route, elements_at(route, {"rtept"})));
  BERM_TRY(xml.status());
  return found;
}

}  // namespace berm
