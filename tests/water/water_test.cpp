#include <cmath>
#include <numbers>

#include "support/support.hpp"

namespace berm::test {
namespace {

std::optional<double> water_at(const World& world, Vec2 at) {
  return world.snapshot().surface(Surface::water).height(at);
}

TEST(Water, ALakeCoversItsPolygonAndLittleMore) {
  World world = flat_world(0, 2);
  // A diamond, less a notch from its east corner to its middle.
  must(world.apply(
      Lake{"tarn", {{0, -200}, {150, -50}, {0, 0}, {150, 50}, {0, 200}, {-200, 0}}, 7.5}));
  Random random(22);
  for (int i = 0; i < 3000; ++i) {
    const Vec2 at = random.in({{-260, -260}, {260, 260}});
    const double inside = std::min((200 - std::abs(at.x) - std::abs(at.y)) / std::numbers::sqrt2,
                                   (3 * std::abs(at.y) - at.x) / std::sqrt(10));
    if (inside > -3 && inside < 0) continue;
    ASSERT_EQ(water_at(world, at), inside >= 0 ? std::optional(7.5) : std::nullopt)
        << at.x << ", " << at.y;
  }
  EXPECT_EQ(world.snapshot().height({-50, 0}), 0);
}

TEST(Water, LakesLieInTheSeaAndTheHigherOfTwoCounts) {
  World world = flat_world(0);
  const auto square = [](double side) {
    return std::vector<Vec2>{{0, 0}, {side, 0}, {side, side}, {0, side}};
  };
  must(world.apply(
      std::vector<Edit>{Lake{"b", square(100), -400}, Sea{2}, Lake{"a", square(20), 9}}));
  EXPECT_EQ(water_at(world, {10, 10}), 9);
  EXPECT_EQ(water_at(world, {50, 50}), -400);
  EXPECT_EQ(water_at(world, {2e7, 50}), 2);
  EXPECT_EQ(world.snapshot().lakes().at(1).polygon, square(100));
  EXPECT_EQ(
      must(world.snapshot().surface(Surface::water).raycast({{500, 0, 12}, {1, 0, -1}})).position.x,
      510);
  must(world.apply(std::vector<Edit>{RemoveLake{"a"}, RemoveLake{"b"}, Sea{}}));
  EXPECT_EQ(world.hash(), flat_world(0).hash());
}

TEST(Water, BadLakesAreRefused) {
  World world = flat_world(0);
  EXPECT_THAT(refusal(world.apply(Lake{"a", {{0, 0}, {1, 1}}})), HasSubstr("2 corners"));
  EXPECT_THAT(refusal(world.apply(Lake{"a", {{0, 0}, {1, 1}, {5, 5}}})), HasSubstr("no area"));
  EXPECT_THAT(refusal(world.apply(Lake{"a", {{0, 0}, {1, NAN}, {5, 5}}})), HasSubstr("corner 2"));
  EXPECT_THAT(refusal(world.apply(Sea{INFINITY})), HasSubstr("finite"));
  EXPECT_THAT(refusal(world.apply(RemoveLake{"a"})), HasSubstr("no lake is named"));
}

}  // namespace
}  // namespace berm::test
