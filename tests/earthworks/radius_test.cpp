#include <cmath>
#include <numbers>

#include "support/support.hpp"

namespace berm::test {
namespace {

/// Each corner is a right angle, so a curve takes as much of each leg as its radius.
Corridor zigzag() { return {"line", {{0, 0, 1}, {200, 0, 1}, {200, 60, 1}, {400, 60, 1}}}; }

TEST(Radius, APointsOwnThatDoesNotFitIsRefusedWithTheLargestThatWould) {
  World world = flat_world(0);
  Corridor line = zigzag();
  line.bends = {{1, 400}};
  EXPECT_THAT(refusal(world.apply(line)),
              HasSubstr("400 does not fit; the largest that would is 60"));
  line.bends = {{1, 45}, {2, 20}};
  EXPECT_THAT(refusal(world.apply(line)),
              HasSubstr("45 does not fit; the largest that would is 40"));
  line.bends = {{1, 40}, {2, 20}};
  must(world.apply(line));
  EXPECT_THAT(refusal(world.apply(MovePoint{"line", 2, {200, 50}})), HasSubstr("does not fit"));
}

TEST(Radius, TheCorridorsOwnMeansUpToAndYieldsToAPointsOwn) {
  World world = flat_world(0);
  Corridor line = zigzag();
  line.curve_radius = 400;
  EXPECT_THAT(must(world.apply(line)).warnings, testing::IsEmpty());
  EXPECT_NEAR(must(must(world.snapshot().tightest_curve("line"))).radius, 30, 0.001);
  line.bends = {{1, 50}};
  must(world.apply(line));
  const TightestCurve curve = must(must(world.snapshot().tightest_curve("line")));
  EXPECT_NEAR(curve.radius, 10, 0.001);
  EXPECT_NEAR(curve.station, 150 + 25 * std::numbers::pi + 2.5 * std::numbers::pi, 0.01);
}

TEST(Radius, TheLeastThatIsAskedForRefusesATighterCurveAlsoAfterASave) {
  const Scratch folder;
  World world = flat_world(0);
  Corridor line = zigzag();
  line.min_radius = 25;
  EXPECT_THAT(refusal(world.apply(line)), HasSubstr("min_radius")) << "its corners are sharp";
  line.curve_radius = 400;
  line.bends = {{1, 28}};
  line.equations = {{100, 900, true}};
  must(world.apply(line));
  must(world.save_as(folder / "w.berm"));
  World opened = must(World::open(folder / "w.berm"));
  EXPECT_EQ(must(opened.snapshot().corridor("line")), must(world.snapshot().corridor("line")));
  EXPECT_THAT(refusal(opened.apply(MovePoint{"line", 2, {200, 45}})), HasSubstr("min_radius"));
}

TEST(Radius, ACurveThatIsGivenAsChordsHasItsCirclesRadius) {
  World world = flat_world(0);
  Corridor line{.name = "line", .min_radius = 300};
  for (int step = 0; step < 200; ++step)
    line.points.push_back({300 * std::sin(step / 300.0), 300 * std::cos(step / 300.0), 1});
  must(world.apply(line));
  EXPECT_NEAR(must(must(world.snapshot().tightest_curve("line"))).radius, 300, 3);
  must(world.apply(Corridor{"line", {{0, 0, 1}, {90, 0, 1}, {200, 0, 2}}}));
  EXPECT_FALSE(must(world.snapshot().tightest_curve("line")));
}

}  // namespace
}  // namespace berm::test
