#include "support/triangles.hpp"

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

Vec3 cross3(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace

void append_triangles(const Mesh& mesh, std::vector<Triangle>& triangles) {
  const auto vertex = [&](std::size_t index) {
    const auto [x, y, z] = mesh.positions.at(mesh.indices[index]);
    return mesh.origin + Vec3{x, y, z};
  };
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    triangles.push_back({vertex(i), vertex(i + 1), vertex(i + 2)});
}

std::vector<Triangle> triangles_of(const Snapshot& ground, const Window& window) {
  const std::vector<std::int32_t> posts = posts_of(ground, window);
  const Grid& grid = ground.grid();
  const double spacing = std::ldexp(grid.spacing, window.level);
  std::vector<Triangle> triangles;
  for (int row = 0; row + 1 < window.height; ++row) {
    for (int column = 0; column + 1 < window.width; ++column) {
      bool whole = true;
      const auto corner = [&](int east, int north) {
        const std::int32_t mm = posts[(row + north) * window.width + column + east];
        whole = whole && mm != no_data;
        return Vec3{grid.origin.x + static_cast<double>(window.x + column + east) * spacing,
                    grid.origin.y + static_cast<double>(window.y + row + north) * spacing,
                    mm / 1000.0};
      };
      const std::array pair{Triangle{corner(0, 0), corner(1, 0), corner(1, 1)},
                            Triangle{corner(0, 0), corner(1, 1), corner(0, 1)}};
      if (whole) triangles.insert(triangles.end(), pair.begin(), pair.end());
    }
  }
  return triangles;
}

std::optional<Hit> brute_force(const std::vector<Triangle>& triangles, const Ray& ray) {
  constexpr double slack = 1e-9;
  const Vec3 direction = normalized(ray.direction);
  std::optional<Hit> nearest;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 p = cross3(direction, c - a);
    const double determinant = dot(b - a, p);
    const double u = dot(ray.origin - a, p) / determinant;
    if (!(u >= -slack && u <= 1 + slack)) continue;
    const Vec3 q = cross3(ray.origin - a, b - a);
    const double v = dot(direction, q) / determinant;
    const double distance = dot(c - a, q) / determinant;
    if (v < -slack || u + v > 1 + slack || distance < 0 ||
        distance > (nearest ? nearest->distance : ray.max_distance))
      continue;
    nearest = {ray.origin + direction * distance, distance, normalized(cross3(b - a, c - a))};
  }
  return nearest;
}

double plan_area(const Triangle& triangle) {
  return cross(plan(triangle[1] - triangle[0]), plan(triangle[2] - triangle[0])) / 2;
}

void expect_watertight(const std::vector<Triangle>& triangles, const Area& area) {
  using Point = std::array<std::int64_t, 3>;
  const auto snapped = [](Vec3 at) {
    return Point{std::llround(at.x * 1e4), std::llround(at.y * 1e4), std::llround(at.z * 1e4)};
  };
  std::vector<std::pair<Point, Point>> edges;
  double covered = 0;
  for (const Triangle& triangle : triangles) {
    ASSERT_GT(plan_area(triangle), 0) << "at " << triangle[0].x << ", " << triangle[0].y;
    covered += plan_area(triangle);
    for (std::size_t i = 0; i < 3; ++i)
      edges.emplace_back(snapped(triangle[i]), snapped(triangle[(i + 1) % 3]));
  }
  EXPECT_NEAR(covered / (extent(area).x * extent(area).y), 1, 1e-6);

  std::ranges::sort(edges);
  ASSERT_EQ(std::ranges::adjacent_find(edges), edges.end())
      << "two triangles lie on the same side of an edge";
  const std::array rim{snapped({area.min.x, area.min.y, 0}), snapped({area.max.x, area.max.y, 0})};
  for (const auto& [from, to] : edges) {
    bool on_rim = false;
    for (const Point& corner : rim) {
      for (const int axis : {0, 1}) {
        on_rim |=
            std::abs(from[axis] - corner[axis]) <= 1 && std::abs(to[axis] - corner[axis]) <= 1;
      }
    }
    ASSERT_TRUE(on_rim || std::ranges::binary_search(edges, std::pair(to, from)))
        << "a crack at " << from[0] << ", " << from[1] << " tenths of a millimetre";
  }
}

}  // namespace berm::test
