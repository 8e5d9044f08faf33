// Lines over rivers and streams.

#include "rivers/rivers.hpp"

namespace berm::test {
namespace {

Corridor road_north(std::optional<double> height) {
  return {.name = "road",
          .points = {{-20, -200, height.value_or(0)}, {20, 200, height.value_or(0)}},
          .profile = height ? std::nullopt : std::optional(Profile{0.08}),
          .running = Corridor::Running::road};
}

void expect_drivable(const Snapshot& ground) {
  EXPECT_THAT(must(ground.conflicts()), testing::IsEmpty());
  for (const Station& at : must(ground.stations("road", 0.7))) {
    if (std::abs(at.position.y) > 80) continue;
    // Under the asphalt is the ground, or a deck.
    const Ray down{at.position + Vec3{0, 0, 0.05}, {0, 0, -1}};
    ASSERT_LT(must(ground.raycast_scene(down)).distance, 0.7) << at.distance;
  }
}

TEST(RiverCrossing, ALineGetsABridgeWithClearanceWhicheverCameFirst) {
  const River river = river_through("river", {{-250, -30}, {0, 0}, {250, 50}}, 20, 2);
  for (const std::optional<double> height : {std::optional<double>(), {58}}) {
    for (const std::vector<Edit>& edits :
         {std::vector<Edit>{river, road_north(height)},
          {road_north(height), river},
          {Network{"n", {{road_north(height)}}, {river}}, Rename{"n/road", "road"},
           Rename{"n/river", "river"}}}) {
      World world = sloping_world();
      must(world.apply(edits));
      const Snapshot ground = world.snapshot();
      expect_drivable(ground);
      const Snapshot alone = must(ground.with(Remove{"road"}));
      for (const Station& at : must(ground.stations("river", 1))) {
        ASSERT_EQ(ground.height(plan(at.position)), alone.height(plan(at.position)))
            << "the bed is open at " << at.distance;
      }
      const double water = must(water_at(ground, {}));
      const SceneHit girder = must(ground.raycast_scene({{0, 0, water}, {0, 0, 1}}));
      EXPECT_EQ(girder.material, Structure::Material::concrete);
      EXPECT_GT(girder.distance, 0.5);
      EXPECT_EQ(must(ground.sample({})).ground_class, GroundClass::gravel);
      EXPECT_LE(worst_spill(ground, {0, 0, 601, 601}), 0);
    }
  }
}

TEST(RiverCrossing, AStreamGoesUnderAnEmbankmentInACulvertWhicheverCameFirst) {
  const River stream = river_through("stream", {{-250, 0}, {250, 0}}, 2, 0.4);
  std::vector<std::vector<std::int32_t>> grounds;
  for (const std::vector<Edit>& edits :
       {std::vector<Edit>{stream, road_north(56)}, {road_north(56), stream}}) {
    World world = sloping_world();
    must(world.apply(edits));
    const Snapshot ground = world.snapshot();
    expect_drivable(ground);
    EXPECT_EQ(ground.height({}), 56);
    for (const double side : {-1, 1}) {
      // The batter is 6.4 m high, and so 13 m wide. The culvert's mouth is 3 or 4 m inside its toe.
      const Vec2 outside{19 * side, 0};
      const double water = must(water_at(ground, outside));
      EXPECT_NEAR(must(ground.height(outside)), water - 0.4, 0.002);
      EXPECT_GT(must(ground.height({12 * side, 0})), water + 2);
      const auto met = [&](double above) {
        return must(ground.raycast_scene({{30 * side, 0, water + above}, {-side, 0, 0}}));
      };
      EXPECT_EQ(met(1.45).material, Structure::Material::masonry);
      EXPECT_GT(met(0.6).distance, met(1.45).distance + 0.5) << "it has an opening";
    }
    grounds.push_back(posts_of(ground, {250, 250, 100, 100}));
  }
  EXPECT_EQ(grounds[0], grounds[1]);
}

TEST(RiverCrossing, ARiverPassesUnderALineInACuttingAndOverOneInATunnel) {
  World world = sloping_world();
  const River river = river_through("river", {{-250, 0}, {250, 0}}, 10);
  must(world.apply(std::vector<Edit>{road_north(46), river}));
  expect_drivable(world.snapshot());
  EXPECT_LT(must(water_at(world.snapshot(), {})), 46 - 2.7);
  Corridor tunnel = road_north(30);
  tunnel.spans = {{Span::Kind::tunnel, 100, 300}};
  must(world.apply(std::vector<Edit>{tunnel, river}));
  EXPECT_NEAR(must(water_at(world.snapshot(), {})), 49.6, 0.05);
  EXPECT_THAT(must(world.snapshot().conflicts()), testing::IsEmpty());
}

TEST(RiverCrossing, ALineThatIsGivenTooLowIsAConflictAndRemovingEitherMendsTheOther) {
  World world = sloping_world();
  must(world.apply(river_through("river", {{-250, 0}, {250, 0}}, 10)));
  const Snapshot river_alone = world.snapshot();
  must(world.apply(road_north(49.8)));
  const std::vector<Conflict> conflicts = must(world.snapshot().conflicts());
  ASSERT_THAT(conflicts, Not(testing::IsEmpty()));
  EXPECT_EQ(conflicts[0].kind, Conflict::Kind::water);
  EXPECT_THAT(conflicts[0].features, testing::ElementsAre("road", "river"));
  EXPECT_NEAR(conflicts[0].amount, 49.6 + 2.8 - 49.8, 0.1);
  EXPECT_EQ(world.snapshot().height({}), 49.8);

  constexpr Window middle{250, 250, 100, 100};
  EXPECT_EQ(posts_of(must(world.snapshot().with(Remove{"road"})), middle),
            posts_of(river_alone, middle));
  EXPECT_EQ(posts_of(must(world.snapshot().with(Remove{"river"})), middle),
            posts_of(must(sloping_world().snapshot().with(road_north(49.8))), middle));
}

TEST(RiverCrossing, ARoadAlongAStreamDoesNotBuryIt) {
  World world = sloping_world();
  must(world.apply(
      std::vector<Edit>{river_through("stream", {{-250, 0}, {250, 0}}, 2, 0.4),
                        Corridor{.name = "bank", .points = {{-200, 12, 58}, {200, 12, 54}}}}));
  for (int east = -150; east < 150; ++east) {
    ASSERT_NEAR(must(world.snapshot().height({1.0 * east, 0})),
                must(water_at(world.snapshot(), {1.0 * east, 0})) - 0.4, 0.002);
  }
  EXPECT_EQ(world.snapshot().height({0, 9}), 56);
}

}  // namespace
}  // namespace berm::test
