#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr double arc_radius = 300;

/// 100 m of a clockwise arc about the origin, 8 m above flat ground, whose batters run out at 10 m.
Corridor surveyed_arc(int points, double noise) {
  Random random(3);
  Corridor line{.name = "a", .reach = 10};
  for (int i = 0; i <= points; ++i) {
    const double angle = i / 3.0 / points;
    line.points.push_back({arc_radius * std::sin(angle) + random.between(-noise, noise),
                           arc_radius * std::cos(angle) + random.between(-noise, noise), 8});
  }
  return line;
}

TEST(DenseLines, HaveOneWallOnEachSideWhereTheReachEndsHoweverNoisyTheyAre) {
  for (const double noise : {0.0, 0.02}) {
    World world = flat_world(0);
    must(world.apply(surveyed_arc(4000, noise)));
    std::vector<Wall> walls = must(world.snapshot().walls("a"));
    std::erase_if(walls, [](const Wall& wall) { return wall.side == Wall::Side::across; });
    ASSERT_EQ(walls.size(), 2) << noise;
    for (const Wall& wall : walls) {
      EXPECT_NEAR(wall.from, 0, 0.01);
      EXPECT_NEAR(wall.to, world.snapshot().features()[0].length, 0.01);
      EXPECT_NEAR(wall.max_height, 8 - 10 / 2.0, 0.01);
      const double rim = arc_radius + (wall.side == Wall::Side::left ? 14 : -14);
      for (const Vec3& top : wall.top) ASSERT_NEAR(length(plan(top)), rim, 0.005 + 4 * noise);
    }
  }
}

TEST(DenseLines, HaveTheirAbutmentsAtTheStationsOfTheirBridges) {
  World world = flat_world(0);
  Corridor line = surveyed_arc(4000, 0.02);
  line.spans = {{Span::Kind::bridge, 40.123, 70}};
  must(world.apply(line));
  std::vector<double> abutments;
  for (const Wall& wall : must(world.snapshot().walls("a"))) {
    if (wall.kind == Wall::Kind::abutment) abutments.push_back(wall.from);
  }
  EXPECT_THAT(abutments, testing::ElementsAre(testing::DoubleNear(40.123, 0.002),
                                              testing::DoubleNear(70, 0.002)));
}

}  // namespace
}  // namespace berm::test
