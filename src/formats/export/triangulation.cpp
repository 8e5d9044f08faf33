// Lawson's method: a new post splits the triangle or the edge that it lies in, and the edges about
// it are flipped until no post is inside the circle of a triangle.

#include "formats/export/triangulation.hpp"

#include <utility>

namespace berm {
namespace {

using Point = Triangulation::Point;

/// Whether d is inside the circle through a, b and c, which turn anticlockwise. A tie is broken as
/// if the plane were squeezed a little along its south-west to north-east diagonal.
bool is_in_circle(Point a, Point b, Point c, Point d) {
  // The terms may overflow, but their sum does not, so they are left to wrap.
  std::uint64_t round = 0;
  std::uint64_t squeezed = 0;
  for (int corner = 0; corner < 3; ++corner) {
    const std::int64_t x = a.x - d.x;
    const std::int64_t y = a.y - d.y;
    const auto turn = static_cast<std::uint64_t>(turn_of(d, b, c));
    round += static_cast<std::uint64_t>(x * x + y * y) * turn;
    squeezed -= static_cast<std::uint64_t>(x * y) * turn;
    a = std::exchange(b, std::exchange(c, a));
  }
  return static_cast<std::int64_t>(round != 0 ? round : squeezed) > 0;
}

}  // namespace

Triangulation::Triangulation(int columns, int rows) {
  const Point last{columns - 1, rows - 1};
  triangles_ = {{{{last, {0, 0}, {last.x, 0}}}, {3, -1, -1}},
                {{{{0, 0}, last, {0, last.y}}}, {0, -1, -1}}};
}

int Triangulation::locate(Point point, int triangle) const {
  for (int edge = 0; edge < 3;) {
    const auto& [corners, twins] = triangles_[triangle];
    const bool is_beyond = turn_of(corners[edge], corners[(edge + 1) % 3], point) < 0;
    if (is_beyond) triangle = twins[edge] / 3;
    edge = is_beyond ? 0 : edge + 1;
  }
  return triangle;
}

void Triangulation::set(int triangle, const Triangle& to) {
  triangles_[triangle] = to;
  for (int edge = 0; edge < 3; ++edge) {
    if (const int twin = to.twins[edge]; twin >= 0)
      triangles_[twin / 3].twins[twin % 3] = 3 * triangle + edge;
  }
  changed_.push_back(triangle);
  doubtful_.push_back(triangle);
}

std::span<const int> Triangulation::insert(Point point, int near) {
  changed_.clear();
  // The edges about the post, anticlockwise. Each gets a triangle, in a slot of its own.
  std::array<Triangle, 4> fan{};
  std::array<int, 4> slots{};
  int count = 0;
  const auto take_edges = [&](int triangle, int first, int edges) {
    const auto& [corners, twins] = triangles_[triangle];
    slots[count] = triangle;
    for (int edge = first; edge < first + edges; ++edge) {
      if (edge > first) slots[count] = -1;
      fan[count++] = {{corners[edge % 3], corners[(edge + 1) % 3], point},
                      {twins[edge % 3], -1, -1}};
    }
  };
  const int own = locate(point, near);
  int split = 0;
  while (split < 3 && turn_of(corners(own)[split], corners(own)[(split + 1) % 3], point) != 0)
    ++split;
  const int beyond = split < 3 ? triangles_[own].twins[split] : -1;
  take_edges(own, split + 1, split < 3 ? 2 : 3);
  if (beyond >= 0) take_edges(beyond / 3, beyond % 3 + 1, 2);
  for (int& slot : std::span(slots).first(count)) {
    if (slot >= 0) continue;
    slot = size();
    triangles_.emplace_back();
  }
  // At the rim, the fan does not close.
  for (int i = 0; i < (count == 2 ? 1 : count); ++i) {
    fan[i].twins[1] = 3 * slots[(i + 1) % count] + 2;
    fan[(i + 1) % count].twins[2] = 3 * slots[i] + 1;
  }
  for (int i = 0; i < count; ++i) set(slots[i], fan[i]);
  flip_until_delaunay();
  return changed_;
}

void Triangulation::flip_until_delaunay() {
  while (!doubtful_.empty()) {
    const int own = doubtful_.back();
    doubtful_.pop_back();
    const auto [corners, twins] = triangles_[own];
    if (twins[0] < 0) continue;
    const int other = twins[0] / 3;
    const int edge = twins[0] % 3;
    const Triangle beyond = triangles_[other];
    const auto [a, b, newest] = corners;
    const Point far = beyond.corners[(edge + 2) % 3];
    if (!is_in_circle(a, b, newest, far)) continue;
    set(own, {{a, far, newest}, {beyond.twins[(edge + 1) % 3], 3 * other + 2, twins[2]}});
    set(other, {{far, b, newest}, {beyond.twins[(edge + 2) % 3], twins[1], 3 * own + 1}});
  }
}

}  // namespace berm
