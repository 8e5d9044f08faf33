// A road's lanes are stacked outward from its reference line, after its lane offset. They are
// measured wherever a width starts or stops, and every few metres along one that curves.

#include "formats/lines/opendrive_lanes.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

/// Between two measurements of a width that curves, in metres.
constexpr double lane_step = 4;
constexpr double most_lane_steps = 500;

/// A section's last measurement is this far before the next one's first.
constexpr double section_gap = 0.05;

/// Cubics, each from its own distance along the road.
class Piecewise {
 public:
  Piecewise(Xml& xml, const std::vector<pugi::xml_node>& nodes, const char* start, double datum) {
    for (const pugi::xml_node node : nodes)
      pieces_.emplace_back(datum + xml.number(node, start), Cubic::read(xml, node, ""));
    std::ranges::stable_sort(pieces_, {}, &Piece::first);
  }

  bool empty() const { return pieces_.empty(); }

  double at(double distance) const {
    const auto next = std::ranges::upper_bound(pieces_, distance, {}, &Piece::first);
    return next == pieces_.begin() ? 0 : next[-1].second(distance - next[-1].first);
  }

  void add_distances(double from, double to, std::vector<double>& distances) const {
    for (auto piece = pieces_.begin(); piece != pieces_.end(); ++piece) {
      const double first = std::max(from, piece->first);
      const double run = (piece + 1 != pieces_.end() ? std::min(to, piece[1].first) : to) - first;
      const bool curves = piece->second.terms[2] != 0 || piece->second.terms[3] != 0;
      const int steps =
          curves && run > 0
              ? static_cast<int>(std::min(std::ceil(run / lane_step) + 2, most_lane_steps))
              : 1;
      for (int step = 0; step < steps && run > 0; ++step)
        distances.push_back(first + run * step / steps);
    }
  }

 private:
  using Piece = std::pair<double, Cubic>;
  std::vector<Piece> pieces_;
};

struct Lane {
  double id;
  std::string_view type;
  Piecewise width;
  /// In place of a width: its outer edge.
  Piecewise border;

  bool is_among(std::initializer_list<std::string_view> types) const {
    return std::ranges::count(types, type) > 0;
  }
  bool is_driven() const {
    return is_among({"driving", "bidirectional", "entry", "exit", "onRamp", "offRamp",
                     "connectingRamp", "slipLane", "mwyEntry", "mwyExit", "bus", "taxi", "HOV"});
  }
  bool is_paved() const {
    return is_driven() ||
           is_among({"shoulder", "stop", "parking", "biking", "restricted", "roadWorks", "tram"});
  }
};

/// From the middle outward.
std::vector<Lane> lanes_on(Xml& xml, pugi::xml_node section, std::string_view side, double start) {
  std::vector<Lane> lanes;
  for (const pugi::xml_node lane : elements_at(section, {side, "lane"})) {
    lanes.push_back({std::abs(xml.number(lane, "id")),
                     lane.attribute("type").value(),
                     {xml, elements_at(lane, {"width"}), "sOffset", start},
                     {xml, elements_at(lane, {"border"}), "sOffset", start}});
  }
  std::ranges::stable_sort(lanes, {}, &Lane::id);
  return lanes;
}

/// Nothing where no lane is paved.
std::optional<FileLine::Lanes> lanes_at(double distance, double offset,
                                        const std::array<std::vector<Lane>, 2>& sides) {
  FileLine::Lanes found{distance, {-HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, HUGE_VAL}};
  const auto include = [](std::array<double, 2>& edges, double inner, double outer) {
    edges = {std::max({edges[0], inner, outer}), std::min({edges[1], inner, outer})};
  };
  for (const int side : {0, 1}) {
    double inner = offset;
    for (const Lane& lane : sides[side]) {
      const double outer =
          lane.width.empty() && !lane.border.empty()
              ? offset + lane.border.at(distance)
              : inner + (side == 0 ? 1 : -1) * std::max(0.0, lane.width.at(distance));
      if (lane.is_paved()) include(found.paved, inner, outer);
      if (lane.is_paved() || lane.is_among({"sidewalk", "walking", "curb"}))
        include(found.all, inner, outer);
      inner = outer;
    }
  }
  return found.paved[0] >= found.paved[1] ? std::optional(found) : std::nullopt;
}

}  // namespace

void read_lanes(Xml& xml, pugi::xml_node road, double length, FileLine& line) {
  const Piecewise offset(xml, elements_at(road, {"lanes", "laneOffset"}), "s", 0);
  const std::vector<pugi::xml_node> sections = elements_at(road, {"lanes", "laneSection"});
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const double from = xml.number(sections[i], "s");
    const double to =
        i + 1 < sections.size() ? xml.number(sections[i + 1], "s") - section_gap : length;
    const std::array sides{lanes_on(xml, sections[i], "left", from),
                           lanes_on(xml, sections[i], "right", from)};
    std::vector<double> distances{from, to};
    offset.add_distances(from, to, distances);
    int driven = 0;
    for (const std::vector<Lane>& side : sides) {
      for (const Lane& lane : side) {
        lane.width.add_distances(from, to, distances);
        lane.border.add_distances(from, to, distances);
        driven += lane.is_driven() ? 1 : 0;
      }
    }
    if (sides[0].empty() && sides[1].empty()) continue;
    const int so_far = line.lane_count.value_or(0);
    line.lane_count = so_far == 0 ? driven : std::min(so_far, std::max(driven, 1));
    std::erase_if(distances, [](double distance) { return !std::isfinite(distance); });
    std::ranges::sort(distances);
    for (const double distance : distances) {
      if (!line.lanes.empty() && distance < line.lanes.back().distance + section_gap / 2) continue;
      if (const auto lanes = lanes_at(distance, offset.at(distance), sides))
        line.lanes.push_back(*lanes);
    }
  }
}

}  // namespace berm
