// Hosts that fail, budgets that are too small, and edits that are too large for a tick.

#include "base/vectors.hpp"
#include "stream/checking_host.hpp"

namespace berm::test {
namespace {

class Hardship : public Streaming, public testing::WithParamInterface<GroundForm> {
 protected:
  Hardship() {
    settings.parts.ground = GetParam();
    settings.morph_seconds = 3 * quick_frame;
    viewers[0].pixel_error = 1;
  }

  /// The ground must be whole after it, whether or not it fails.
  bool tick_fails() {
    workers.run();
    const Result<void> ticked = streamer->tick(viewers, quick_frame);
    host.check(*streamer, viewers, settings.view_distance);
    EXPECT_EQ(streamer->figures().tiles, host.tiles.size());
    EXPECT_THAT(refusal(ticked), testing::AnyOf("(it succeeded)", "out of video memory"));
    return !ticked;
  }
};

TEST_P(Hardship, AHostThatFailsNowAndThenKeepsWholeGroundAndGetsThereInTheEnd) {
  start();
  settle();
  Random random(3);
  // It can take back what it has just given up.
  bool has_refused = false;
  host.refuses_to_create = host.refuses_to_prepare = [&] {
    return !has_refused && (has_refused = random.whole(0, 24) == 0);
  };
  int failures = 0;
  for (int frame = 0; frame < 90 && !HasFailure(); ++frame) {
    viewers[0].eye.x += 9;
    if (frame % 9 == 0) must(world.apply(Raise{hard(plan(viewers[0].eye), 70), 3}));
    has_refused = false;
    failures += tick_fails() ? 1 : 0;
  }
  EXPECT_GT(failures, 10);
  host.refuses_to_create = host.refuses_to_prepare = nullptr;
  settle();
  expect_the_worlds_ground();
  EXPECT_THAT(host.prepared, testing::IsEmpty());
}

TEST_P(Hardship, AHostThatIsFullKeepsTheViewThatItHas) {
  host.refuses_to_create = [&] { return host.tiles.size() >= 40; };
  start();
  int failures = 0;
  for (int frame = 0; frame < 30 && !HasFailure(); ++frame) failures += tick_fails() ? 1 : 0;
  EXPECT_GT(failures, 10);
  EXPECT_GT(host.tiles.size(), 25);
}

TEST_P(Hardship, AHostThatIsFullStillHasGroundAfterATeleportAndOneThatSaysSoNeverFails) {
  for (const bool says_so : {false, true}) {
    streamer.reset();
    host = {};
    host.refuses_to_create = [&] { return host.tiles.size() >= 64; };
    if (says_so) settings.max_tiles = 64;
    viewers[0].pixel_error = 0.3;
    start();
    int failures = 0;
    for (int frame = 0; frame < 120 && !HasFailure(); ++frame) {
      viewers[0].eye.x += frame == 60 ? 900e3 : 20;
      failures += tick_fails() ? 1 : 0;
    }
    EXPECT_EQ(failures == 0, says_so);
  }
}

TEST_P(Hardship, WithNoWorkersAWorldThatIsEditedInEveryFrameIsStillStreamed) {
  for (const double away : {0.0, 900e3}) {
    streamer.reset();
    host = {};
    world = preset_world("hills");
    settings.budget.seconds = settings.first_budget.seconds = 0;
    settings.collision_distance = 5;
    viewers[0].pixel_error = 8;
    start();
    int frames = 0;
    do {
      must(world.apply(Raise{hard({away + 30, 30}, 4), 0.01}));
      tick();
    } while (must(streamer->rendered_at({10, 20})).level > 0 && ++frames < 1000);
    EXPECT_LT(frames, 1000);
  }
}

TEST_P(Hardship, AHostThatCanPrepareNothingLosesNothingOfWhatAnEditWouldReplace) {
  start();
  settle();
  const Hash before = world.hash();
  host.refuses_to_prepare = [] { return true; };
  must(world.apply(Raise{hard({0, 0}, 90), 3}));
  tick();
  for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(tick_fails() && streamer->events().empty());
  EXPECT_EQ(must(streamer->ground()).hash(), before);
  host.refuses_to_prepare = nullptr;
  settle();
  expect_the_worlds_ground();
}

TEST_P(Hardship, ALongEditIsPreparedOverManyTicksAndShownInOne) {
  // Each upload takes a tenth of the budget.
  settings.clock = [&] { return host.preparations * settings.budget.seconds / 10; };
  start();
  settle();
  must(world.apply(Corridor{.name = "line", .points = {{-2900, -2900, 100}, {2900, 2900, 100}}}));
  int ticks = 0;
  for (; must(streamer->ground()).hash() != world.hash() && ticks < 500; ++ticks) {
    ASSERT_THAT(ticks > 0 ? streamer->events().size() : 0, 0);
    const int before = host.preparations;
    workers.run();
    tick();
    ASSERT_LE(host.preparations - before, 10);
  }
  EXPECT_GT(ticks, 5);
  expect_the_worlds_ground();
}

TEST_P(Hardship, WithWorkersNoTickBuildsATileButTheRootsOfUncoveredGround) {
  settings.parts.structure_distance = 100e3;
  must(world.apply(Corridor{.name = "line", .points = {{0, 0, 100}, {200, 0, 100}}}));
  start();
  for (int frame = 0; frame < 20; ++frame) tick();
  EXPECT_EQ(host.calls, 4);
  for (const auto& [key, tile] : host.tiles) EXPECT_THAT(tile.structures, testing::IsEmpty());
  settle();
  const int calls = host.calls;
  must(world.apply(Raise{hard({0, 0}, 9), 3}));
  for (int frame = 0; frame < 20; ++frame) tick();
  EXPECT_EQ(host.calls, calls);
}

TEST_P(Hardship, ATeleportDuringAnEditThatIsHalfPreparedLosesNeither) {
  settings.clock = [&] { return host.preparations * settings.budget.seconds; };
  viewers.push_back(viewers[0]);
  start();
  settle();
  must(world.apply(Raise{hard({0, 0}, 200), 3}));
  for (int frame = 0; frame < 4; ++frame) EXPECT_FALSE(tick_fails());
  ASSERT_THAT(host.prepared, Not(testing::IsEmpty()));
  viewers[1].eye.x = 9000;
  settle();
  expect_the_worlds_ground();
  EXPECT_THAT(host.prepared, testing::IsEmpty());
}

TEST_P(Hardship, TooLittleMemoryForAThickWoodGivesFewerTreesOnCoarserGround) {
  world = must(World::create({Recipe{.instance_types = {{"fern"}}, .scatters = {{"fern", 2.5}}}},
                             {.executor = workers.executor()}));
  settings.parts.instances = InstanceRange{800, 800};
  settings.view_distance = 900;
  settings.memory = std::size_t{8} << 20U;
  viewers[0].eye.z = 2;
  start();
  do {
    EXPECT_FALSE(tick_fails());
    ASSERT_LE(streamer->figures().bytes, settings.memory);
  } while (!streamer->is_built() && !HasFailure());
  EXPECT_GT(streamer->figures().coarsening, 1);
  EXPECT_THAT(host.tiles.at(must(streamer->rendered_at({10, 20}))).instances,
              Not(testing::IsEmpty()));
}

TEST_P(Hardship, TooLittleMemoryForTheCollidersIsAnErrorThatSaysSo) {
  settings.parts.colliders = true;
  settings.collision_distance = 900;
  settings.memory = std::size_t{8} << 20U;
  start();
  EXPECT_THAT(refusal(streamer->finish(viewers)),
              AllOf(HasSubstr("8 MiB"), HasSubstr("collision distance")));
  host.check(*streamer, viewers, settings.view_distance);
  EXPECT_LE(streamer->figures().bytes, settings.memory);
  settle();
  EXPECT_THAT(refusal(streamer->finish(viewers)), HasSubstr("8 MiB")) << "for as long as it is so";
}

TEST_F(Streaming, AServerWithNoViewersHasCollidersInAreasThatLieFarApart) {
  settings = {.parts = {.ground = GroundForm::none, .colliders = true}};
  start();
  Random random(1);
  std::vector<Area> areas(150);
  for (Area& area : areas) area.min = area.max = random.in(grown(Area{}, 40e3));
  must(streamer->set_collision_areas(areas));
  must(streamer->finish({}));
  EXPECT_EQ(host.tiles.size(), areas.size());
  for (const Area& area : areas)
    EXPECT_EQ(host.tiles.at(must(streamer->rendered_at(area.min))).colliders.size(), 1);
}

TEST_F(Streaming, TilesMorphBackWhenAnEditOvertakesAMergeThatIsNoLongerWanted) {
  settings.parts.ground = GroundForm::images;
  settings.morph_seconds = 2 * quick_frame;
  start();
  settle();
  viewers[0].pixel_error *= 2;
  for (int frame = 0; frame < 8; ++frame) tick();
  const auto morphed = [&] {
    return std::ranges::count_if(host.morphs,
                                 [](const auto& entry) { return entry.second.inside > 0; });
  };
  ASSERT_GT(morphed(), 0);
  viewers[0].pixel_error /= 2;
  must(world.apply(Raise{hard({0, 0}, 2), 1}));
  tick();
  settle();
  EXPECT_EQ(morphed(), 0);
}

INSTANTIATE_TEST_SUITE_P(Forms, Hardship, testing::Values(GroundForm::meshes, GroundForm::images));

}  // namespace
}  // namespace berm::test
