// What the ground looks like at a post, and how textures lie on structures.

#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

int weight_at(const Snapshot& ground, std::string_view material, std::int64_t x, std::int64_t y) {
  MaterialMix mix;
  must(ground.read_materials({x, y, 1, 1}, {&mix, 1}));
  const std::vector<std::string> names = ground.ground_materials();
  int weight = 0;
  for (std::size_t i = 0; i < 4; ++i)
    weight += names.at(mix.materials[i]) == material ? mix.weights[i] : 0;
  return weight;
}

TEST(MaterialRule, PaintLiesOverEarthworksThoseOverClassesAndBareCliffsAreRock) {
  World world = flat_world(10);
  must(world.apply(
      std::vector<Edit>{Classify{hard({0, 0}, 60), GroundClass::mud},
                        Corridor{.name = "cutting", .points = {{-99, 0, 4}, {99, 0, 4}}},
                        Corridor{.name = "bank", .points = {{-99, 200, 16}, {99, 200, 16}}},
                        Paint{hard({30, 0}, 9), "snow"}, Raise{{{{0, -300}}, 40, 0}, 120}}));
  const Snapshot ground = world.snapshot();
  EXPECT_EQ(weight_at(ground, "formation", 0, 0), 255);
  EXPECT_EQ(weight_at(ground, "cut", 0, 8), 255);
  EXPECT_EQ(weight_at(ground, "mud", 0, 30), 255);
  EXPECT_EQ(weight_at(ground, "grass", 0, 100), 255);
  EXPECT_EQ(weight_at(ground, "fill", 0, 208), 255);
  EXPECT_EQ(weight_at(ground, "snow", 30, 0), 255);
  EXPECT_EQ(weight_at(ground, "rock", 20, -300), 255);
}

TEST(MaterialRule, TheEdgeOfAFormationFollowsItsLineAndNotTheGrid) {
  World world = flat_world(10);
  const Vec2 along{std::cos(0.2), std::sin(0.2)};
  must(world.apply(
      Corridor{.name = "line", .points = {{0, 0, 6}, {300 * along.x, 300 * along.y, 6}}}));
  // Up each column of posts, the weights add up to the distance to the edge.
  for (int x = 30; x < 140; ++x) {
    const auto middle = static_cast<int>(x * along.y / along.x);
    double edge = middle - 0.5;
    for (int y = middle; y < middle + 9; ++y)
      edge += weight_at(world.snapshot(), "formation", x, y) / 255.0;
    ASSERT_NEAR(edge, (x * along.y + 4) / along.x, 0.06) << x;
  }
}

TEST(Structures, HaveUvsInMetres) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{Corridor{.name = "rail",
                                              .points = {{0, 0, 9}, {150, 70, 9}},
                                              .reach = 3,
                                              .spans = {{Span::Kind::bridge, 60, 110}}},
                                     Corridor{.name = "road",
                                              .points = {{0, 200, -12}, {150, 150, -12}},
                                              .spans = {{Span::Kind::tunnel, 60, 110}},
                                              .running = Corridor::Running::road}}));
  std::array<double, 2> areas{};
  for (const Structure& structure : must(world.snapshot().structures({{-50, -50}, {250, 250}}))) {
    ASSERT_EQ(structure.uvs.size(), structure.positions.size());
    for (std::size_t i = 0; i < structure.indices.size(); i += 3) {
      const auto point = [&](std::size_t corner) {
        const auto [x, y, z] = structure.positions[structure.indices[i + corner]];
        return Vec3{x, y, z};
      };
      const auto uv = [&](std::size_t corner) {
        const auto [u, v] = structure.uvs[structure.indices[i + corner]];
        return Vec3{u, v, 0};
      };
      const double area = length(cross(point(1) - point(0), point(2) - point(0)));
      const double mapped = length(cross(uv(1) - uv(0), uv(2) - uv(0)));
      areas[std::abs(mapped - area) > 0.15 * area ? 1 : 0] += area;
    }
  }
  EXPECT_GT(areas[0], 10'000);
  EXPECT_LT(areas[1], areas[0] / 100);
}

}  // namespace
}  // namespace berm::test
