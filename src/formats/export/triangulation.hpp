#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace berm {

/// A Delaunay triangulation of some posts of a rectangle, to which more can be added. Where four
/// posts lie on a circle it takes the diagonal that the ground does, so any edge of the ground
/// whose ends are both in it is one of its own edges.
class Triangulation {
 public:
  struct Point {
    std::int32_t x;
    std::int32_t y;
  };
  using Corners = std::array<Point, 3>;

  /// Its tests are exact in 64 bits up to so many posts a side.
  static constexpr int max_side = 1 << 15;

  /// It starts as two triangles between the corners.
  Triangulation(int columns, int rows);

  int size() const { return static_cast<int>(triangles_.size()); }
  /// Anticlockwise.
  const Corners& corners(int triangle) const { return triangles_[triangle].corners; }

  /// Adds a post that it lacks, looking for its place from a triangle. It gives the triangles that
  /// are new or changed, some more than once.
  std::span<const int> insert(Point point, int near);

 private:
  /// Edge i of triangle t is 3 t + i, and runs from corner i to the next.
  struct Triangle {
    Corners corners;
    /// The same edge of the triangle beyond; -1 at the rim.
    std::array<int, 3> twins;
  };

  int locate(Point point, int triangle) const;
  void set(int triangle, const Triangle& to);
  void flip_until_delaunay();

  std::vector<Triangle> triangles_;
  std::vector<int> changed_;
  /// Triangles whose edge 0 may need flipping. Their corner 2 is the newest post.
  std::vector<int> doubtful_;
};

/// Twice the area; positive if they turn anticlockwise.
inline std::int64_t turn_of(Triangulation::Point a, Triangulation::Point b,
                            Triangulation::Point c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

}  // namespace berm
