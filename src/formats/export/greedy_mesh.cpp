// Garland and Heckbert's greedy insertion: the triangle that is furthest from the ground gets its
// worst post as a vertex, until none is too far. Triangles wait in a few buckets and not in a heap,
// which keeps the work local and costs hardly any more of them.
//
// Two triangulated surfaces differ most at a vertex of one, or where their edges cross. So a
// triangle whose posts all pass has its edges walked too, and a crossing that fails gets an end of
// the ground's edge there. That always helps: with both ends in, the mesh has that very edge.

#include "formats/export/greedy_mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/units.hpp"

namespace berm {
namespace {

using Point = Triangulation::Point;

/// A post to add, and by how many times the mesh is too far off there.
struct Fault {
  float excess = 1;
  int post = -1;
};

/// Calls `visit(y, first_x, last_x)` for each row of posts that a triangle holds.
template <class Visit>
void for_each_span(const Triangulation::Corners& corners, Visit visit) {
  auto [low, middle, high] = corners;
  if (low.y > middle.y) std::swap(low, middle);
  if (middle.y > high.y) std::swap(middle, high);
  if (low.y > middle.y) std::swap(low, middle);
  const auto slope = [](Point from, Point to) {
    return from.y == to.y ? 0 : static_cast<double>(to.x - from.x) / (to.y - from.y);
  };
  const std::array slopes{slope(low, high), slope(low, middle), slope(middle, high)};
  // A post that is not on an edge misses it by far more than this.
  constexpr double slack = 1e-7;
  for (int y = low.y; y <= high.y; ++y) {
    const double one = low.x + slopes[0] * (y - low.y);
    const double other = middle.x + slopes[y < middle.y ? 1 : 2] * (y - middle.y);
    visit(y, static_cast<int>(std::min(one, other) + 1 - slack),
          static_cast<int>(std::max(one, other) + slack));
  }
}

class Fitter {
 public:
  explicit Fitter(const GroundToFit& ground)
      : ground_(ground), mesh_(ground.columns, ground.rows), is_vertex_(ground.heights.size()) {
    for (const int triangle : {0, 1}) {
      for (const Point corner : mesh_.corners(triangle)) is_vertex_[index_of(corner)] = true;
    }
  }

  Result<Triangulation> run(const Progress& progress) && {
    if (!ground_.is_required.empty())
      BERM_TRY(refine<&Fitter::find_required>(part_of(progress, 0, 0)));
    BERM_TRY(refine<&Fitter::find_fault>(progress));
    return std::move(mesh_);
  }

 private:
  struct Waiting {
    int triangle;
    int post;
    /// It is stale unless the triangle was last looked at in this round.
    int round;
  };

  int index_of(Point point) const { return point.y * ground_.columns + point.x; }

  template <Fault (Fitter::*find)(const Triangulation::Corners&) const>
  Result<void> refine(const Progress& progress) {
    // Four to each doubling of the excess.
    std::array<std::vector<Waiting>, 128> buckets;
    std::size_t top = 0;
    int round = 0;
    std::vector<int> rounds(mesh_.size(), -1);
    const auto look_at = [&](int triangle) {
      if (std::exchange(rounds[triangle], round) == round) return;
      const auto [excess, post] = (this->*find)(mesh_.corners(triangle));
      if (post < 0) return;
      const std::size_t bucket = std::min<std::size_t>(
          (std::bit_cast<std::uint32_t>(excess) - std::bit_cast<std::uint32_t>(1.0F)) >> 21U,
          buckets.size() - 1);
      buckets[bucket].push_back({triangle, post, round});
      top = std::max(top, bucket);
    };
    for (int triangle = 0; triangle < mesh_.size(); ++triangle) look_at(triangle);
    double done = 0;
    while (top > 0 || !buckets[0].empty()) {
      if (buckets[top].empty()) {
        --top;
        continue;
      }
      const Waiting next = buckets[top].back();
      buckets[top].pop_back();
      if (rounds[next.triangle] != next.round) continue;
      if (++round % 4096 == 0) {
        BERM_TRY(report(progress,
                        done = std::max(done, std::exp2(-0.3 * static_cast<double>(top + 1)))));
      }
      if (!is_vertex_[next.post]) {
        is_vertex_[next.post] = true;
        const auto changed =
            mesh_.insert({next.post % ground_.columns, next.post / ground_.columns}, next.triangle);
        rounds.resize(mesh_.size(), -1);
        for (const int triangle : changed) look_at(triangle);
      }
      // The end of a crossed edge may lie outside it, and leave it as it was.
      look_at(next.triangle);
    }
    return {};
  }

  /// One at random, which keeps the triangles from growing thin along a row of them.
  Fault find_required(const Triangulation::Corners& corners) const {
    Fault fault;
    for_each_span(corners, [&](int y, int first, int last) {
      for (int post = index_of({first, y}); post <= index_of({last, y}); ++post) {
        if (ground_.is_required[post] == 0 || is_vertex_[post]) continue;
        const auto luck = static_cast<float>((scramble(post) >> 40U) + 2);
        if (luck > fault.excess) fault = {luck, post};
      }
    });
    return fault;
  }

  Fault find_fault(const Triangulation::Corners& corners) const {
    const Point a = corners[0];
    const Point b = corners[1];
    const Point c = corners[2];
    const double base = ground_.heights[index_of(a)];
    const double to_b = ground_.heights[index_of(b)] - base;
    const double to_c = ground_.heights[index_of(c)] - base;
    const double per_area = 1 / static_cast<double>(turn_of(a, b, c));
    const double east = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) * per_area;
    const double north = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) * per_area;
    Fault fault;
    for_each_span(corners, [&](int y, int first, int last) {
      double plane = base + north * (y - a.y) + east * (first - a.x);
      for (int post = index_of({first, y}), end = index_of({last, y}); post <= end;
           ++post, plane += east) {
        const float excess =
            static_cast<float>(std::abs(plane - ground_.heights[post])) * ground_.strictness[post];
        if (excess > fault.excess) fault = {excess, post};
      }
    });
    if (fault.post >= 0) return fault;
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
      const Point from = corners[edge];
      const Point to = corners[(edge + 1) % corners.size()];
      // The triangle beyond an edge has it the other way round, and one walk is enough.
      if (index_of(from) > index_of(to)) continue;
      find_crossing(from, to, {0, 1}, fault);
      find_crossing(from, to, {1, 0}, fault);
      find_crossing(from, to, {1, 1}, fault);
    }
    return fault;
  }

  /// Where an edge crosses those edges of the ground that run one `way`.
  void find_crossing(Point from, Point to, Point way, Fault& fault) const {
    const Point run{to.x - from.x, to.y - from.y};
    const int lines = run.x * way.y - run.y * way.x;
    const int count = std::abs(lines);
    if (count < 2) return;
    // Each line is a step across from the last; along it, the edge moves on by a fraction.
    const int sign = lines > 0 ? 1 : -1;
    const int across = way.y == 0 ? -sign * ground_.columns : sign;
    const int along = index_of(way);
    const double drift = static_cast<double>(way.y == 0 ? run.x : run.y) / count;
    const double start = ground_.heights[index_of(from)];
    const double rise = (ground_.heights[index_of(to)] - start) / count;
    for (int line = 1; line < count; ++line) {
      const double place = drift * line;
      const auto steps = static_cast<int>(floor_to_int(place + 1e-7));
      const double share = place - steps;
      if (share < 1e-7) continue;
      const int first = index_of(from) + line * across + steps * along;
      const int second = first + along;
      const double height =
          ground_.heights[first] + (ground_.heights[second] - ground_.heights[first]) * share;
      const auto [loose, strict] =
          std::minmax(ground_.strictness[first], ground_.strictness[second]);
      const float excess = static_cast<float>(std::abs(start + rise * line - height)) * strict;
      if (excess <= fault.excess || loose == 0) continue;
      fault = {excess, is_vertex_[second] || (share < 0.5 && !is_vertex_[first]) ? first : second};
    }
  }

  const GroundToFit& ground_;
  Triangulation mesh_;
  std::vector<bool> is_vertex_;
};

}  // namespace

Result<Triangulation> fit_triangles(const GroundToFit& ground, const Progress& progress) {
  return Fitter(ground).run(progress);
}

}  // namespace berm
