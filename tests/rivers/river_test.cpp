#include "rivers/rivers.hpp"
#include "stream/checking_host.hpp"

namespace berm::test {
namespace {

TEST(River, HasAParabolicBedAndBanksAndRunsAtChezysSpeed) {
  World world = flat_world(10);
  must(world.apply(River{.name = "r",
                         .points = {{{0, 0}, 8}, {{1000, 0}, 6}},
                         .width = {10, 30},
                         .depth = {2, 2},
                         .bank_slope = 2}));
  const Snapshot ground = world.snapshot();
  EXPECT_EQ(water_at(ground, {500, 9}), 7);
  EXPECT_EQ(water_at(ground, {500, 13}), std::nullopt);
  EXPECT_EQ(ground.height({500, 0}), 5);
  EXPECT_EQ(ground.height({500, -5}), 5.5);
  EXPECT_NEAR(must(ground.height({500, 12})), 8, 0.01);
  EXPECT_EQ(ground.height({500, 17}), 10);
  EXPECT_EQ(must(ground.sample({500, 3})).ground_class, GroundClass::gravel);
  EXPECT_EQ(must(ground.sample({500, 13})).ground_class, GroundClass::soil);
  const Flow flow = must(must(ground.flow({500, 0})));
  EXPECT_EQ(std::tuple(flow.river, flow.distance, flow.height, flow.rapids, flow.velocity.y),
            std::tuple("r", 500, 7, 0, 0));
  EXPECT_NEAR(flow.velocity.x, 25 * std::sqrt(2 * 0.002), 1e-6);
  EXPECT_FALSE(must(ground.flow({500, 11})));
}

TEST(River, ASteepReachIsRapidsOverRock) {
  World world = flat_world(30);
  must(world.apply(River{
      .name = "r", .points = {{{0, 0}, 29}, {{100, 0}, 28.9}, {{150, 0}, 20}, {{250, 0}, 19.9}}}));
  const Snapshot ground = world.snapshot();
  for (const auto& [east, is_steep] : {std::pair(50.0, false), {125, true}, {200, false}}) {
    EXPECT_EQ(must(must(ground.flow({east, 0}))).rapids, is_steep ? 1 : 0);
    EXPECT_EQ(must(ground.sample({east, 0})).ground_class,
              is_steep ? GroundClass::rock : GroundClass::gravel);
  }
}

/// It winds, may cross itself, and may have some heights.
River random_river(Random& random, const std::string& name, const Snapshot& ground) {
  River river{.name = name,
              .width = {random.between(1, 6), random.between(1, 25)},
              .depth = {random.between(0.2, 3), 1},
              .bank_slope = random.between(0.3, 4),
              .reach = random.between(5, 40),
              .rounded = random.whole(0, 3) > 0};
  Vec2 at = random.in({{-60, -60}, {60, 60}});
  double bearing = random.between(0, 7);
  for (int left = random.whole(2, 7); left > 0; --left) {
    river.points.push_back({at});
    bearing += random.between(-2, 2);
    at = nearest_in({{-130, -130}, {130, 130}},
                    at + Vec2{std::cos(bearing), std::sin(bearing)} * random.between(5, 70));
  }
  if (random.whole(0, 2) == 0) {
    river.points.front().height =
        must(ground.height(river.points.front().at)) + random.between(-4, 4);
  }
  return river;
}

TEST(River, AtRandomNeverRunsUphillOrSpillsAndGoesWithoutATrace) {
  constexpr Window window{-200, -200, 400, 400};
  constexpr Area area{{-200, -200}, {200, 200}};
  int laid = 0;
  for (int seed = 0; seed < 14; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world =
        must(World::create({with_foliage(must(preset(seed % 2 == 0 ? "hills" : "alpine"))),
                            random.bits(), seed % 3 == 0 ? 1.7 : 1}));
    must(world.apply(std::vector<Edit>{InstanceType{"oak"}, Scatter{{"oak", 9}, area}}));
    const Snapshot before = world.snapshot();
    std::vector<Edit> removals;
    for (const char* name : {"a", "b", "c"}) {
      if (const auto applied = world.apply(random_river(random, name, before))) {
        removals.emplace_back(Remove{name});
        ++laid;
      } else {
        EXPECT_THAT(applied.error().message, HasSubstr("below the water that it ends in"));
      }
    }
    const Snapshot ground = world.snapshot();
    EXPECT_LE(worst_spill(ground, window), 0);
    for (const FeatureInfo& river : ground.features()) {
      const std::vector<Station> stations = must(ground.stations(river.name, 0.5));
      EXPECT_TRUE(std::ranges::is_sorted(stations, std::greater(),
                                         [](const Station& at) { return at.position.z; }));
      for (const Station& at : stations)
        ASSERT_TRUE(water_at(ground, plan(at.position))) << at.distance;
    }
    for (const Instance& tree : must(ground.instances(area))) {
      if (tree.hidden) continue;
      ASSERT_LE(water_at(ground, plan(tree.position)).value_or(-HUGE_VAL),
                must(ground.height(plan(tree.position))) + 0.001);
    }
    must(world.apply(removals));
    EXPECT_EQ(posts_of(world.snapshot(), window), posts_of(before, window));
    const auto standing = [&](const Snapshot& snapshot) {
      std::vector<std::pair<InstanceId, double>> trees;
      for (const Instance& tree : must(snapshot.instances(area))) {
        if (!tree.hidden) trees.emplace_back(tree.id, tree.position.z);
      }
      return trees;
    };
    EXPECT_EQ(standing(world.snapshot()), standing(before));
  }
  EXPECT_GT(laid, 35);
}

TEST(River, ItsSurfaceAsPostsNeverRisesDownItsMiddle) {
  for (int seed = 0; seed < 4; ++seed) {
    World world = preset_world("alpine", seed);
    must(world.apply(River{.name = "r", .from = Vec2{}, .length = 900, .width = {6, 6}}));
    const Snapshot ground = world.snapshot();
    double lowest = HUGE_VAL;
    for (const Station& at : must(ground.stations("r", 1))) {
      const double water = must(water_at(ground, plan(at.position)));
      ASSERT_LT(water, lowest + 0.005) << "seed " << seed << " at " << at.distance;
      ASSERT_GT(water, must(ground.height(plan(at.position))));
      lowest = std::min(lowest, water);
    }
  }
}

TEST(River, APostIsTheSameInAnyWindowAndAtAnyLevel) {
  World world = sloping_world();
  must(world.apply(std::vector<Edit>{
      Corridor{.name = "line", .points = {{-30, -200, 57}, {20, 200, 58}}},
      river_through("wide", {{-200, 0}, {-40, 60}, {60, 30}, {40, -20}, {200, 0}}, 14),
      river_through("small", {{-150, -120}, {0, -90}, {90, -20}}, 2)}));
  const Window all{172, 172, 256, 256};
  for (const Snapshot& surface : {world.snapshot(), world.snapshot().surface(Surface::water)}) {
    const std::vector<std::int32_t> whole = posts_of(surface, all);
    Random random(1);
    for (int round = 0; round < 400; ++round) {
      const int level = round % 3;
      const Window part{(172 >> level) + random.whole(0, (256 >> level) - 10),
                        (172 >> level) + random.whole(0, (256 >> level) - 10), 9, 7, level};
      const std::vector<std::int32_t> posts = posts_of(surface, part);
      for (int i = 0; i < 63; ++i) {
        ASSERT_EQ(
            posts[i],
            whole[(((part.y + i / 9) << level) - 172) * 256 + ((part.x + i % 9) << level) - 172])
            << round;
      }
    }
  }
}

TEST(River, FindsTheFloorOfAValleyAndStopsAtALakeTheSeaOrItsLength) {
  // The floor runs east along a sine, and falls by 1 in 50.
  const auto floor_at = [](double east) { return 200 + 60 * std::sin(east / 90); };
  World world =
      sampled_world({.columns = 900, .rows = 400}, [&](std::int64_t column, std::int64_t row) {
        const auto east = static_cast<double>(column);
        return 40 - east / 50 + std::abs(static_cast<double>(row) - floor_at(east)) / 5;
      });
  const auto course = [&](double most) {
    return must(
        must(world.snapshot().with(River{.name = "r", .from = Vec2{20, 215}, .length = most}))
            .stations("r", 10));
  };
  for (const Station& at : course(5000)) EXPECT_NEAR(at.position.y, floor_at(at.position.x), 8);
  EXPECT_GT(course(5000).back().position.x, 880);
  EXPECT_NEAR(course(300).back().distance, 300, 0.5);
  must(world.apply(Sea{26}));
  EXPECT_NEAR(course(5000).back().position.x, 710, 25);
  EXPECT_EQ(course(5000).back().position.z, 26);
  must(world.apply(Lake{"tarn", {{380, 0}, {500, 0}, {500, 400}, {380, 400}}, 32}));
  EXPECT_NEAR(course(5000).back().position.x, 410, 25);
  EXPECT_EQ(course(5000).back().position.z, 32);
}

TEST(River, ATributaryMeetsItsRiverAtOneLevelThroughAnOpenBankWhicheverCameFirst) {
  const River main = river_through("main", {{-250, 0}, {250, 0}}, 16, 2);
  const River side = river_through("side", {{-200, 150}, {-60, 70}, {0, 0}}, 5);
  for (const std::vector<Edit>& edits : {std::vector<Edit>{main, side},
                                         {side, main},
                                         {Network{.name = "n", .rivers = {side, main}}}}) {
    World world = sloping_world();
    must(world.apply(edits));
    const Snapshot ground = world.snapshot();
    const std::string prefix = edits.size() == 1 ? "n/" : "";
    const std::vector<Station> stations = must(ground.stations(prefix + "side", 0.5));
    EXPECT_NEAR(stations.back().position.z,
                must(ground.stations(prefix + "main", 250)).at(1).position.z, 0.05);
    for (const Station& at : stations) {
      EXPECT_GT(must(water_at(ground, plan(at.position))),
                must(ground.height(plan(at.position))) + 0.5);
    }
    EXPECT_LE(worst_spill(ground, {0, 0, 601, 601}), 0);
  }
}

TEST(River, OneThatWouldRiseOrHasNoWayDownIsRefusedWithThePlace) {
  World world = sloping_world();
  must(world.apply(Raise{{{{-100, 40}}, 60, 0}, -6}));
  const Hash before = world.hash();
  EXPECT_THAT(refusal(world.apply(
                  River{.name = "r", .points = {{{0, 0}, 9}, {{50, 0}}, {{120, 30}, 9.5}}})),
              AllOf(HasSubstr("point 3, at 120,30"), HasSubstr("cannot rise")));
  EXPECT_THAT(refusal(world.apply(River{.name = "r", .from = Vec2{-95, 42}})),
              AllOf(HasSubstr("-95,42"), HasSubstr("pit")));
  EXPECT_THAT(refusal(flat_world(0).apply(River{.name = "r", .from = Vec2{7, 8}})),
              AllOf(HasSubstr("7,8"), HasSubstr("level ground")));
  EXPECT_THAT(refusal(world.apply(River{.name = "r", .from = Vec2{900, 0}})),
              HasSubstr("no ground"));
  EXPECT_THAT(refusal(world.apply(river_through("r", {{0, 0}, {0, 0}}, 5))),
              HasSubstr("2 or more"));
  EXPECT_THAT(refusal(world.apply(river_through("r", {{0, 0}, {9, NAN}}, 5))),
              HasSubstr("point 2"));
  EXPECT_THAT(refusal(world.apply(river_through("r", {{0, 0}, {9, 0}}, 0))), HasSubstr("width"));
  EXPECT_THAT(refusal(world.apply(river_through("r", {{0, 0}, {9e6, 0}}, 5))), HasSubstr("limit"));
  EXPECT_EQ(world.hash(), before);
}

TEST(River, IsJournalledSavedReplicatedAndLaidAgainAsItStands) {
  World world = preset_world("hills");
  World replica = preset_world("hills");
  Cursor cursor{world.snapshot().sequence()};
  must(world.apply(river_through("r", {{0, 0}, {90, 40}, {200, 10}}, 9)));
  unsigned bits = 0;
  for (const Change& change : world.changes_since(cursor))
    bits |= holds(change.area, {90, 40}) ? change.bits : 0;
  for (const unsigned bit :
       {changed::heights, changed::ground_class, changed::features, changed::water})
    EXPECT_NE(bits & bit, 0) << bit;
  must(replica.apply_patch(must(world.patch_since(0))));
  const World opened = must(World::from_bytes(must(world.to_bytes())));
  for (const Snapshot& copy : {replica.snapshot(), opened.snapshot()}) {
    EXPECT_EQ(posts_of(copy, {0, 0, 200, 60}), posts_of(world.snapshot(), {0, 0, 200, 60}));
    EXPECT_EQ(water_at(copy, {90, 40}), water_at(world.snapshot(), {90, 40}));
  }
  EXPECT_FALSE(must(world.apply(must(world.snapshot().feature("r")))).changed);
}

TEST(River, IsStreamedWithItsFlowAtEveryLevel) {
  World world = sloping_world();
  must(world.apply(river_through("r", {{-280, -270}, {280, -270}}, 6)));
  for (int level = 0; level < 5; ++level) {
    CheckingHost host;
    const MeshTile tile{{level == 0 ? 1 : 0, 0, level}};
    must(stream_tiles(world.snapshot(), {&tile, 1}, host, {}, {.water = true}));
    const StreamedTile& own = host.tiles.at(tile.key);
    const WaterMesh& water = own.water;
    ASSERT_EQ(water.flow.size(), water.positions.size());
    double area = 0;
    for (std::size_t i = 0; i < water.indices.size(); i += 3) {
      const auto corner = [&](std::size_t n) {
        return Vec2{water.positions[water.indices[i + n]][0],
                    water.positions[water.indices[i + n]][1]};
      };
      area += cross(corner(1) - corner(0), corner(2) - corner(0)) / 2;
      EXPECT_GT(water.flow[water.indices[i]][0], 0);
    }
    const double run = std::min(own.area.max.x, 280.0) - std::max(own.area.min.x, -280.0);
    EXPECT_NEAR(area / run, level == 0 ? 8 : 6, 0.3) << level;
  }
}

}  // namespace
}  // namespace berm::test
