#include "earthworks/polygon.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr std::size_t max_polygon_corners = 10'000;

Area box_around(const Edge& edge) { return joined({edge.from, edge.from}, {edge.to, edge.to}); }

bool meet(const Edge& a, const Edge& b) {
  const auto straddles = [](const Edge& line, const Edge& other) {
    return cross(line.to - line.from, other.from - line.from) *
               cross(line.to - line.from, other.to - line.from) <=
           0;
  };
  return overlap(box_around(a), box_around(b)) && straddles(a, b) && straddles(b, a);
}

}  // namespace

Result<std::vector<Edge>> edges_of(std::span<const Vec2> corners) {
  BERM_TRY(require_corners(corners, max_polygon_corners));
  std::vector<Edge> edges;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Edge edge{rounded_mm(corners[i]), rounded_mm(corners[(i + 1) % corners.size()])};
    if (edge.from == edge.to) continue;
    edges.push_back(edge);
    numbers.push_back(i + 1);
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = i + 2; j < edges.size() - (i == 0 ? 1 : 0); ++j) {
      if (meet(edges[i], edges[j])) {
        return fail("\"polygon\" crosses itself: the edges from corners {} and {} meet", numbers[i],
                    numbers[j]);
      }
    }
  }
  if (signed_area(edges) == 0) return fail("\"polygon\" has no area: its corners are in one line");
  return edges;
}

bool is_inside(std::span<const Edge> edges, Vec2 point) {
  const auto is_crossed = [&](const Edge& edge) {
    const bool rises = edge.to.y > point.y;
    return (edge.from.y > point.y) != rises &&
           (cross(edge.to - edge.from, point - edge.from) < 0) == rises;
  };
  return std::ranges::count_if(edges, is_crossed) % 2 == 1;
}

double signed_area(std::span<const Edge> edges) {
  double area = 0;
  for (const Edge& edge : edges)
    area += cross(edge.from - edges.front().from, edge.to - edges.front().from);
  return area;
}

}  // namespace berm
