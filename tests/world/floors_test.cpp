#include "support/support.hpp"

namespace berm::test {
namespace {

using Kind = SceneHit::Kind;

/// A road at 10 m goes through a hill and over a lake, in which a block and a tuft stand.
class FloorQueries : public testing::Test {
 protected:
  FloorQueries() {
    must(world.apply(std::vector<Edit>{
        Raise{hard({100, 0}, 50), 30}, Raise{hard({300, 0}, 50), -20}, Sea{0},
        Corridor{.name = "road",
                 .points = {{0, 0, 10}, {400, 0, 10}},
                 .spans = {{Span::Kind::tunnel, 50, 150}, {Span::Kind::bridge, 250, 350}},
                 .running = Corridor::Running::road},
        FillBlocks{{300, 20, -10}, {300, 20, -5}, "stone"},
        FillBlocks{{300, 20, -4}, {300, 20, -4}, "tuft"},
        FillBlocks{{0, 90, 10}, {0, 90, 11}, "water"}}));
  }

  std::pair<Kind, double> under(Vec3 point, const SceneFilter& filter = {}) const {
    const SceneHit hit = must(world.snapshot().floor(point, filter));
    EXPECT_NEAR(hit.distance, point.z - hit.position.z, 1e-9);
    return {hit.kind, std::round(hit.position.z * 1000) / 1000};
  }

  World world = flat_world(10);
};

TEST_F(FloorQueries, AreTheRoadInATunnelAndOnADeckAndTheGroundAboveAndBelowThose) {
  EXPECT_EQ(under({100, 1, 11}), std::pair(Kind::structure, 10.08));
  EXPECT_EQ(under({100, 1, 50}), std::pair(Kind::ground, 40.0));
  EXPECT_EQ(under({301, 1, 11}), std::pair(Kind::structure, 10.08));
  EXPECT_EQ(under({301, 1, 11}, {.structures = false}), std::pair(Kind::ground, -10.0));
  // A wheel that has sunk in a little.
  EXPECT_EQ(under({301, 1, 9.9}), std::pair(Kind::structure, 10.08));
}

TEST_F(FloorQueries, MeetWaterAndBlocksOnlyAsTheFilterSays) {
  EXPECT_EQ(under({300.5, 20.5, 5}), std::pair(Kind::block, -4.0));
  EXPECT_EQ(under({300.5, 20.5, 5}, {.water = true}), std::pair(Kind::water, 0.0));
  EXPECT_EQ(under({300.5, 20.5, 5}, {.blocks = false}), std::pair(Kind::ground, -10.0));
  EXPECT_EQ(under({0.5, 90.5, 20}), std::pair(Kind::ground, 10.0));
  EXPECT_EQ(under({0.5, 90.5, 20}, {.water = true}), std::pair(Kind::water, 12.0));
  // The sea does not go on under the land.
  EXPECT_FALSE(world.snapshot().floor({200, 90, 50}, {.ground = false, .water = true}));
}

TEST_F(FloorQueries, PassThroughPlantsThatAPickMeets) {
  const SceneHit hit = must(world.snapshot().raycast_scene({{290, 20.5, -3.5}, {1, 0, 0}}));
  EXPECT_EQ(must(hit.block).at, (BlockIndex{300, 20, -4}));
  EXPECT_EQ(hit.normal, (Vec3{-1, 0, 0}));
  EXPECT_EQ(hit.distance, 10);
}

}  // namespace
}  // namespace berm::test
