#include <atomic>
#include <thread>

#include "support/support.hpp"
#include "world/view.hpp"

namespace berm::test {
namespace {

const Corridor road{.name = "road", .points = {{0, 0, 4}, {200, 0, 4}}};
const Corridor crossing{.name = "crossing", .points = {{100, -80, 12}, {100, 80, 12}}};
constexpr Window around{-60, -130, 320, 260};

TEST(World, FeaturesLeaveNaturalAloneAndRemovingOneGivesTheGroundBack) {
  World world = preset_world("hills");
  const Snapshot before = world.snapshot();
  must(world.apply(road));
  EXPECT_NE(world.hash(), before.hash());
  EXPECT_NE(posts_of(world.snapshot(), around), posts_of(before, around));
  EXPECT_EQ(posts_of(world.snapshot().surface(Surface::natural), around), posts_of(before, around));
  EXPECT_EQ(world.snapshot().surface(Surface::top).height({50, 0}), 4);
  EXPECT_FALSE(world.snapshot().surface(Surface::water).height({50, 0}));

  must(world.apply(Remove{"road"}));
  EXPECT_EQ(world.hash(), before.hash());
  EXPECT_EQ(world.snapshot().height({50, 0}), before.height({50, 0}));
  EXPECT_EQ(world.history().undo.size(), 2);
}

TEST(World, TellsWhereItWasEditedAndBoundsItsHeights) {
  World world = flat_world(10);
  EXPECT_FALSE(must(world.snapshot().edited_area()));
  must(world.apply(std::vector<Edit>{road, Raise{{{{1000, 1000}}, 20}, 30}}));
  const Snapshot ground = world.snapshot();
  const Area on_the_road{{90, -5}, {110, 5}};
  const Area mound{{990, 990}, {1010, 1010}};
  const Area edited = must(must(ground.edited_area()));
  EXPECT_TRUE(edited.min.x <= 0 && edited.min.y <= -10 && edited.max.x >= 1020 &&
              edited.max.y >= 1020);
  EXPECT_LT(edited.max.x - edited.min.x, 2000);
  EXPECT_TRUE(ground.is_hand_made(mound));
  EXPECT_FALSE(ground.is_hand_made(on_the_road));
  EXPECT_LE(must(ground.height_bounds(on_the_road))[0], 4);
  EXPECT_GE(must(ground.height_bounds(mound))[1], 40);
  EXPECT_THAT(must(ground.height_bounds({{-5000, 0}, {-4900, 100}})), testing::ElementsAre(10, 10));
}

TEST(World, EachFeatureShapesWhatThoseBeforeItLeftAndKeepsItsPlaceWhenReplaced) {
  World world = flat_world(10);
  must(world.apply(std::vector<Edit>{road, crossing}));
  EXPECT_EQ(world.snapshot().height({110, 6}), 9) << "the crossing's batter, in the road's cutting";
  EXPECT_EQ(world.snapshot().height({110, 0}), 4) << "but not on its formation";
  const double fill = must(world.snapshot().quantities("crossing")).fill_m3;

  Corridor deeper = road;
  deeper.points[0].z = deeper.points[1].z = 2;
  must(world.apply(deeper));
  EXPECT_EQ(world.snapshot().height({100, 6}), 12);
  EXPECT_EQ(world.snapshot().height({50, 0}), 2);
  EXPECT_EQ(world.snapshot().features().size(), 2);
  EXPECT_GT(must(world.snapshot().quantities("crossing")).fill_m3, fill);
}

TEST(World, ARefusedEditChangesNothingNotEvenThoseBeforeItInTheList) {
  World world = flat_world(10);
  const Hash before = world.hash();
  EXPECT_EQ(refusal(world.apply(std::vector<Edit>{road, Remove{"raod"}})),
            R"(edit 2 (remove "raod"): no feature is named "raod"; did you mean "road"?)");
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(world.snapshot().height({50, 0}), 10);
  EXPECT_EQ(world.snapshot().sequence(), 0);
}

TEST(World, AnEditThatChangesLessThanAMillimetreChangesNothing) {
  World world = flat_world(10);
  EXPECT_TRUE(must(world.apply(road)).changed);
  Corridor same = road;
  same.points[0].x -= 0.0004;
  same.points.push_back(same.points.back());
  EXPECT_FALSE(must(world.apply(same)).changed);
  EXPECT_EQ(world.history().undo.size(), 1);
}

TEST(World, TheHashCoversContentAndNotHowItCameToBe) {
  const auto hash_after = [](const std::vector<Edit>& edits, int threads = 1) {
    World world = sampled_world({.origin = {-60, -90}, .columns = 300, .rows = 300}, rough_height,
                                {.executor = thread_pool(threads)});
    for (const Edit& edit : edits) must(world.apply(edit));
    return world.hash();
  };
  EXPECT_EQ(hash_after({road, crossing}),
            hash_after({crossing, road, Remove{"crossing"}, crossing}, 8));
  EXPECT_NE(hash_after({road, crossing}), hash_after({crossing, road}));
  EXPECT_NE(flat_world(1).hash(), flat_world(1, 2).hash());
  EXPECT_NE(preset_world("hills", 1).hash(), preset_world("hills", 2).hash());
}

TEST(Snapshot, StaysTrueAfterEditsEvictionAndTheEndOfItsWorld) {
  std::optional<World> world = preset_world("hills", 1, {.memory = 0});
  const Snapshot old = world->snapshot();
  must(world->apply(road));
  const Snapshot edited = world->snapshot();
  for (int x = 0; x < 5000; x += 50) ASSERT_TRUE(edited.height({1.0 * x, 0}));
  world.reset();
  const Snapshot reference = preset_world("hills").snapshot();
  for (int x = 0; x <= 200; x += 10) {
    EXPECT_EQ(old.height({1.0 * x, 0}), reference.height({1.0 * x, 0}));
    EXPECT_EQ(edited.height({1.0 * x, 0}), 4);
  }
}

std::size_t resident_tiles(const Snapshot& ground) {
  return View::of(ground).residency()->cache().size();
}

TEST(Snapshot, ResidentTilesStayWithinTheBudget) {
  const World world = must(World::create({}, {.memory = 100 * sizeof(Tile) / 3 * 4}));
  const Snapshot held = world.snapshot();
  for (int x = 0; x < 6000; ++x) ASSERT_EQ(held.height({64.0 * x, 0}), 0);
  EXPECT_THAT(resident_tiles(held), AllOf(testing::Gt(90), testing::Le(100)));
  EXPECT_NE(&View::of(world.snapshot()), &View::of(held)) << "a worn table is replaced";
}

TEST(Snapshot, MovingOnePointBakesAgainOnlyTheTilesNearIt) {
  World world = flat_world(10);
  Corridor line{.name = "line"};
  for (int i = 0; i <= 100; ++i) line.points.push_back({100.0 * i, 32, 4});
  const auto ride = [&] {
    must(world.apply(line));
    must(world.snapshot().load({{0, 1}, {10'000, 63}}));
    return resident_tiles(world.snapshot());
  };
  const std::size_t before = ride();
  line.points[50].y += 3;
  EXPECT_THAT(ride() - before, AllOf(testing::Ge(3), testing::Le(8)));
}

TEST(Snapshot, ReadersNeverSeeHalfAnEdit) {
  World world = must(World::create({}, {.executor = thread_pool(2), .memory = 0}));
  std::atomic<bool> writing = true;
  std::atomic<int> torn = 0;
  std::atomic<int> reads = 0;
  const auto read = [&] {
    for (; writing; ++reads) {
      const Snapshot ground = world.snapshot();
      const std::optional<double> expected = ground.height({500, 0});
      for (const Vec2 at : {Vec2{10, 0}, Vec2{900, 0}, Vec2{10, 500}, Vec2{500, 500}})
        torn += static_cast<int>(ground.height(at) != expected);
    }
  };
  {
    const std::array readers{std::jthread(read), std::jthread(read), std::jthread(read)};
    for (int z = 1; z < 100 || (reads < 100 && z < 90'000); ++z) {
      const auto line = [&](const char* name, double y) {
        return Corridor{.name = name, .points = {{0, y, 1.0 * z}, {1000, y, 1.0 * z}}};
      };
      EXPECT_TRUE(world.apply(std::vector<Edit>{line("south", 0), line("north", 500)}));
      std::this_thread::yield();
    }
    writing = false;
  }
  EXPECT_EQ(torn, 0);
}

TEST(World, TheSignOfAZeroIsNoPartOfTheHash) {
  const auto hash_with = [](double zero) {
    World world = must(World::create({Recipe{.layers = {Curve{{{zero, zero}, {1, 1}}}}}}));
    must(world.apply(
        Corridor{.name = "line", .points = {{0, 0, 4}, {90, 0, 4}}, .cant = {{0, zero}}}));
    return world.hash();
  };
  EXPECT_EQ(hash_with(-0.0), hash_with(0));
}

}  // namespace
}  // namespace berm::test
