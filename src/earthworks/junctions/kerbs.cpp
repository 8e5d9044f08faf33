// From each point where the edges of two roads cross, both edges are followed outward, and the two
// places that this leads to are joined by a cubic that is tangent to both. Between straight edges
// that is very nearly the arc of a circle.

#include "earthworks/junctions/kerbs.hpp"

#include <map>

#include "earthworks/polygon.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double kerb_radius = 6;
constexpr double longest_tangent = 8;
/// Ends this near to each other, or to an edge, are meant to be on it.
constexpr double end_slack = 0.3;
/// How far a fan reaches into its roads, whose edges may curve away from it.
constexpr double root_depth = 0.5;
constexpr int rim_chords = 8;

/// The cosines of the sharpest and the flattest corner that is rounded.
constexpr double sharpest_corner = 0.99;
constexpr double flattest_corner = -0.97;

/// A point of an edge, with the way along it and the way off the road.
struct EdgePoint {
  Vec2 at;
  Vec2 onward;
  Vec2 outward;
};

/// One side of an element's asphalt; `side` is 1 for the left and -1 for the right.
struct RoadEdge {
  const NearLine* road;
  const Element* element;
  double side;

  EdgePoint at(double along, double way = 1) const {
    const double lateral = side * road->running().edges(*element, along).on(side);
    return {in_metres(element->point(along, lateral * mm_per_metre)), element->direction * way,
            left_of(element->direction) * side};
  }

  /// The distances along it that it has, with the gap that opens before it on the outside of a
  /// bend.
  std::pair<double, double> extent() const {
    const double before =
        element->starts_line()
            ? end_slack
            : road->alignment().widest_side * length(element->direction - element->arrival);
    return {-before * mm_per_metre - 1,
            element->length + (element->ends_line ? end_slack * mm_per_metre : 1)};
  }

  /// Goes some metres toward the line's end, or with `way` -1 its start. It stops at an end or a
  /// span, and gives how far it got.
  std::pair<EdgePoint, double> follow(double along, double way, double distance) const {
    const StationLine& line = road->alignment().line;
    RoadEdge edge = *this;
    double left = distance * mm_per_metre;
    along = std::clamp(along, 0.0, element->length);
    while (true) {
      const Element& here = *edge.element;
      const double room = way > 0 ? here.length - along : along;
      if (left <= room) return {edge.at(along + way * left, way), distance};
      left -= room;
      const Element* next = way > 0 ? line.after(here) : line.before(here);
      if (next == nullptr || next->in_span)
        return {edge.at(along + way * room, way), distance - to_metres(left)};
      edge.element = next;
      along = way > 0 ? 0 : next->length;
    }
  }
};

/// Both edges of a road's elements that are on the ground in an area, indexed.
class RoadEdges {
 public:
  struct Segment {
    RoadEdge edge;
    Vec2 start;
    Vec2 run;
    /// The shares of `run` that it has.
    double first;
    double last;

    Area area() const {
      return joined({start + run * first, start + run * first},
                    {start + run * last, start + run * last});
    }
  };

  RoadEdges(const NearLine& road, const Area& area) {
    for (const double side : {1, -1}) {
      road.search(area, [&](const Element& element) {
        if (element.in_span) return;
        const RoadEdge edge{&road, &element, side};
        const auto [first, last] = edge.extent();
        const Vec2 start = edge.at(0).at;
        segments_.push_back({edge, start, edge.at(element.length).at - start,
                             first / element.length, last / element.length});
      });
    }
    boxes_ = BoxTree(segments_.size(),
                     [&](std::size_t index) { return BoxTree::Box{segments_[index].area()}; });
  }

  template <class Take>
  void search(const Area& area, const Take& take) const {
    boxes_.search(
        area, [](const BoxTree::Box&) { return false; },
        [&](std::size_t index, const BoxTree::Box&) { take(segments_[index]); });
  }

 private:
  std::vector<Segment> segments_;
  BoxTree boxes_;
};

/// It leaves `from` against its way onward, and goes on from `to` along it.
Kerb kerb_between(const EdgePoint& from, const EdgePoint& to, Vec3 apex) {
  const double half_turn = std::sqrt(std::max(0.0, 1 - dot(from.onward, to.onward)) / 2);
  const double handle = length(to.at - from.at) / (1.5 * (1 + half_turn));
  const std::array<Vec2, 4> control{Vec2{}, from.onward * -handle,
                                    to.at - from.at - to.onward * handle, to.at - from.at};
  Kerb kerb{.apex = apex, .area = {plan(apex), plan(apex)}};
  for (int chord = 0; chord <= rim_chords; ++chord) {
    const double t = static_cast<double>(chord) / rim_chords;
    const double s = 1 - t;
    kerb.rim.push_back(from.at + control[1] * (3 * s * s * t) + control[2] * (3 * s * t * t) +
                       control[3] * (t * t * t));
  }
  kerb.outline = kerb.rim;
  kerb.outline.insert(kerb.outline.begin(), from.at - from.outward * root_depth);
  kerb.outline.push_back(to.at - to.outward * root_depth);
  if (cross(from.at - plan(apex), kerb.rim[rim_chords / 2] - plan(apex)) < 0) {
    std::ranges::reverse(kerb.rim);
    std::ranges::reverse(kerb.outline);
  }
  for (const Vec2 point : kerb.outline) kerb.area = joined(kerb.area, {point, point});
  return kerb;
}

class KerbFinder {
 public:
  explicit KerbFinder(const Meetings& meetings)
      : meetings_(meetings),
        area_(grown(meetings.neighbourhood().area(), longest_tangent + kerb_batter_reach)) {}

  void add_between(const NearLine& one, const NearLine& other) {
    corners_.clear();
    const RoadEdges& others = edges_of(other);
    edges_of(one).search(shared(area_, other.area()), [&](const RoadEdges::Segment& own) {
      others.search(own.area(),
                    [&](const RoadEdges::Segment& crossed) { add_crossing(own, crossed); });
    });
    for (const int ends : {0, 1, 2, 3}) add_joint(one, ends / 2 == 0, other, ends % 2 == 0);
  }

  std::vector<Kerb> take() { return std::move(kerbs_); }

 private:
  const RoadEdges& edges_of(const NearLine& road) {
    return edges_.try_emplace(road.index(), road, area_).first->second;
  }

  /// The height of a point at which both roads are joined to others, and which no third covers.
  std::optional<double> open_corner_at(Vec2 point, const Pass& one, const Pass& other) const {
    if (std::abs(one.height - other.height) > 2 || !meetings_.is_joined(one, point) ||
        !meetings_.is_joined(other, point))
      return std::nullopt;
    for (const Pass& third : meetings_.neighbourhood().passes_at(point, -root_depth)) {
      if (third.running().is_road() && are_at_one_level(one, third)) return std::nullopt;
    }
    return one.height;
  }

  void add_crossing(const RoadEdges::Segment& own, const RoadEdges::Segment& crossed) {
    const auto& [one, start, run, first, last] = own;
    const auto& [other, others_start, others_run, others_first, others_last] = crossed;
    const double opening = cross(run, others_run);
    if (opening == 0) return;
    const double share = cross(others_start - start, others_run) / opening;
    const double others_share = cross(others_start - start, run) / opening;
    const Vec2 corner = start + run * share;
    const auto is_same = [&](Vec2 known) { return length(known - corner) < root_depth; };
    if (share < first || share > last || others_share < others_first ||
        others_share > others_last || !overlap(area_, {corner, corner}) ||
        std::ranges::any_of(corners_, is_same))
      return;

    const double along = share * one.element->length;
    const double others_along = others_share * other.element->length;
    const double way = dot(run, other.at(0).outward) > 0 ? 1 : -1;
    const double others_way = dot(others_run, one.at(0).outward) > 0 ? 1 : -1;
    const Vec2 onward = one.element->direction * way;
    const Vec2 others_onward = other.element->direction * others_way;
    const double cosine = dot(onward, others_onward);
    if (cosine > sharpest_corner || cosine < flattest_corner) return;
    const auto pass_of = [](const RoadEdge& edge, double at) {
      return edge.road->pass_at({edge.element, std::clamp(at, 0.0, edge.element->length)}, 0);
    };
    const std::optional<double> height =
        open_corner_at(corner, pass_of(one, along), pass_of(other, others_along));
    if (!height) return;

    // A sharp corner gets a smaller radius, so that it takes no more ground than a square one.
    const double sine = std::sqrt((1 - cosine) / 2);
    const double radius = std::min(kerb_radius, 0.3 * kerb_radius / (1 - sine));
    double tangent = std::min(longest_tangent, radius * std::sqrt((1 + cosine) / 2) / sine);
    tangent = one.follow(along, way, tangent).second;
    tangent = other.follow(others_along, others_way, tangent).second;
    if (tangent < root_depth) return;
    const Vec2 apex = corner - unit(onward + others_onward) * std::min(root_depth / sine, 2.0);
    corners_.push_back(corner);
    kerbs_.push_back(kerb_between(one.follow(along, way, tangent).first,
                                  other.follow(others_along, others_way, tangent).first,
                                  {apex.x, apex.y, *height}));
    kerbs_.back().roads = {one.road, other.road};
  }

  void add_joint(const NearLine& one, bool at_start, const NearLine& other, bool others_start) {
    const auto end_of = [](const NearLine& road, bool is_start) {
      const StationLine& line = road.alignment().line;
      const Element& element = line.element_at(is_start ? line.start() : line.end());
      return Slice{&element, is_start ? 0 : element.length};
    };
    const Slice end = end_of(one, at_start);
    const Slice others_end = end_of(other, others_start);
    const Vec2 node = end.point(0);
    if (one.alignment().corridor.closed || other.alignment().corridor.closed ||
        !overlap(area_, {node, node}) || length(node - others_end.point(0)) > end_slack ||
        !are_at_one_level(one.pass_at(end, 0), other.pass_at(others_end, 0)))
      return;
    const double way = at_start ? 1 : -1;
    const double others_way = others_start ? 1 : -1;
    const Vec2 onward = end.element->direction * way;
    const Vec2 others_onward = others_end.element->direction * others_way;
    if (length(onward + others_onward) < 1e-3) return;
    const auto outer_corner = [](const NearLine& road, const Slice& at, double own_way,
                                 Vec2 inner) {
      const double side = cross(at.element->direction, inner) > 0 ? -1 : 1;
      return RoadEdge{&road, at.element, side}.at(at.along, own_way);
    };
    const Vec2 apex = node + unit(onward + others_onward) * root_depth;
    kerbs_.push_back(kerb_between(outer_corner(one, end, way, others_onward),
                                  outer_corner(other, others_end, others_way, onward),
                                  {apex.x, apex.y, end.height()}));
    kerbs_.back().roads = {&one, &other};
    kerbs_.back().is_on_ground = !end.element->in_span && !others_end.element->in_span;
  }

  const Meetings& meetings_;
  Area area_;
  std::map<std::size_t, RoadEdges> edges_;
  std::vector<Kerb> kerbs_;
  /// Of the two roads that are being looked at.
  std::vector<Vec2> corners_;
};

}  // namespace

double Kerb::gap_to(Vec2 point) const {
  std::vector<Edge> edges{{outline.back(), plan(apex)}, {plan(apex), outline.front()}};
  for (std::size_t i = 1; i < outline.size(); ++i) edges.push_back({outline[i - 1], outline[i]});
  double gap = is_inside(edges, point) ? 0 : HUGE_VAL;
  for (const auto& [from, to] : edges)
    gap = std::min(gap, length(nearest_on(from, to, point) - point));
  return gap;
}

double Kerb::height_at(Vec2 point, const Meetings& meetings) const {
  double weights = 0;
  double rise = 0;
  for (const NearLine* road : roads) {
    const std::optional<Pass> pass =
        road->pass_near({point.x, point.y, apex.z}, longest_tangent + kerb_batter_reach);
    if (!pass) continue;
    const double weight = 1 / std::max(pass->gap, 1e-4);
    weights += weight;
    rise += weight * (meetings.height(*pass, point) - apex.z);
  }
  return weights > 0 ? apex.z + rise / weights : apex.z;
}

std::vector<Kerb> find_kerbs(const Meetings& meetings) {
  KerbFinder finder(meetings);
  const std::deque<NearLine>& lines = meetings.neighbourhood().lines();
  for (std::size_t later = 1; later < lines.size() && meetings.any(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const NearLine& one = lines[earlier];
      const NearLine& other = lines[later];
      if (one.running().is_road() && other.running().is_road() && meetings.meet(one, other))
        finder.add_between(one, other);
    }
  }
  return finder.take();
}

}  // namespace berm
