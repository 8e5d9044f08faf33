#include "base/vectors.hpp"
#include "stream/checking_host.hpp"

namespace berm::test {
namespace {

Edit random_edit(Random& random, Vec2 near) {
  const Vec2 at = near + random.in({{-300, -300}, {300, 300}});
  const int kind = random.whole(0, 3);
  if (kind == 0) return Paint{hard(at, 40), "sand"};
  if (kind == 1)
    return Corridor{.name = "line", .points = {{at.x, at.y, 100}, {near.x + 500, near.y, 110}}};
  return Raise{hard(at, random.between(2, 90)), random.between(-20, 20)};
}

class Flights : public Streaming, public testing::WithParamInterface<int> {};

TEST_P(Flights, AreWatertightAtEveryFrameThroughTeleportsAndEdits) {
  Random random(GetParam());
  if (GetParam() == 1) {
    viewers.push_back({.eye = {4000, 0, 200},
                       .direction = Vec3{1, 0, 0},
                       .pixel_error = 0.5,
                       .frustum_only = true});
  }
  if (GetParam() == 2) world = preset_world("hills", 1, {.executor = thread_pool(3)});
  if (GetParam() == 3) settings.memory = std::size_t{16} << 20U;
  if (GetParam() == 5) settings.memory = std::size_t{8} << 20U;
  if (GetParam() >= 4) settings.parts.ground = GroundForm::images;
  settings.morph_seconds = 6 * quick_frame;
  settings.budget.batch = settings.first_budget.batch = 40;
  start();
  if (GetParam() >= 4) settle();
  Vec2 velocity{25, 9};
  for (int frame = 0; frame < 150 && !HasFatalFailure(); ++frame) {
    Vec2 at = plan(viewers[0].eye) + velocity;
    if (random.whole(0, 40) == 0)
      at = at + random.in({{-1, -1}, {1, 1}}) * (random.whole(0, 1) == 0 ? 5e3 : 1e7);
    if (random.whole(0, 20) == 0) velocity = random.in({{-60, -60}, {60, 60}});
    viewers[0].eye = {at.x, at.y, must(world.snapshot().height(at)) + 30};
    if (random.whole(0, 6) == 0) must(world.apply(random_edit(random, at)));
    if (random.whole(0, 30) == 0 && !world.history().undo.empty()) must(world.undo());
    if (random.whole(0, 3) > 0) workers.run();
    tick();
    ASSERT_LE(streamer->figures().bytes, settings.memory);
  }
  while (GetParam() == 2 && !streamer->is_built() && !HasFatalFailure()) tick();
  settle();
  expect_the_worlds_ground();
  EXPECT_GT(streamer->figures().dropped, 0);
  streamer.reset();
  EXPECT_TRUE(host.tiles.empty());
}

INSTANTIATE_TEST_SUITE_P(Seeds, Flights, testing::Range(0, 6));

TEST_F(Streaming, EndsWithTheDetailThatOneViewWouldChooseEvenWithNoExecutor) {
  world = preset_world("hills");
  start();
  EXPECT_FALSE(streamer->is_ready() || streamer->has_created());
  tick();
  EXPECT_TRUE(streamer->is_ready() && streamer->has_created());
  settle();
  for (const MeshTile& tile :
       must(select_tiles(world.snapshot(), {{-2048, -2048}, {2047, 2047}}, viewers[0]))) {
    const Vec2 middle = centre(area_of(Grid{}, box_of(tile.key)));
    EXPECT_EQ(must(streamer->rendered_at(middle)).level, tile.key.level);
  }
}

TEST_F(Streaming, AViewerThatStandsStillCausesNoWorkAndNoAllocation) {
  start();
  settle();
  workers.run();
  const int calls = host.calls;
  const std::size_t before = allocations();
  for (int frame = 0; frame < 50; ++frame) {
    viewers[0].eye.x += frame % 2 == 0 ? 1 : -1;
    ASSERT_TRUE(streamer->tick(viewers, quick_frame));
  }
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(host.calls, calls);
  EXPECT_TRUE(workers.tasks.empty());
  viewers[0].eye.x += 500;
  tick();
  EXPECT_GT(allocations(), before) << "allocations are being counted";
}

TEST_F(Streaming, TurningSendsNothingUnlessAViewerWantsItsFrustumOnly) {
  const auto sent_by_a_turn = [&](bool frustum_only) {
    viewers[0].frustum_only = frustum_only;
    viewers[0].direction = Vec3{1, 0, 0};
    settle();
    const std::uint64_t before = streamer->figures().sent_bytes;
    viewers[0].direction = Vec3{-1, 0, 0};
    settle();
    return streamer->figures().sent_bytes - before;
  };
  start();
  EXPECT_EQ(sent_by_a_turn(false), 0);
  const std::size_t all_round = host.tiles.size();
  EXPECT_GT(sent_by_a_turn(true), 0);
  EXPECT_LT(host.tiles.size(), all_round);
}

TEST_F(Streaming, AFewBlocksTakeLittleOfTheGroundsMemory) {
  settings.memory = std::size_t{16} << 20U;
  viewers[0].pixel_error = 0.2;
  must(world.apply(FillBlocks{{0, 0, 0}, {0, 0, 0}, "stone"}));
  start();
  settle();
  EXPECT_GT(streamer->figures().bytes, settings.memory / 2);
}

TEST_F(Streaming, SlowFramesShrinkTheBatchAndFastOnesGrowIt) {
  settings.budget.batch = 64;
  start();
  settle();
  const auto most_in_a_tick = [&](double frame_time) {
    for (int frame = 0; frame < 30; ++frame) tick(frame_time);
    int most = 0;
    for (int frame = 0; frame < 8; ++frame) {
      viewers[0].eye.x += 150;
      workers.run();
      const int calls = host.calls;
      tick(frame_time);
      most = std::max(most, host.calls - calls);
    }
    return most;
  };
  EXPECT_LT(most_in_a_tick(0.1), 32);
  EXPECT_EQ(streamer->figures().batch, 1);
  EXPECT_THAT(most_in_a_tick(quick_frame), AllOf(testing::Gt(40), testing::Le(64)));
  EXPECT_EQ(streamer->figures().batch, 64);
}

TEST_F(Streaming, ASlowHostGetsOnlyWhatFitsInTheTicksTime) {
  double seconds_a_tile = 0;
  settings.clock = [&] { return host.calls * seconds_a_tile; };
  start();
  settle();
  viewers[0].eye.x += 900;
  tick();
  workers.run();
  const std::size_t ready = streamer->figures().pending;
  ASSERT_GT(ready, 80);
  seconds_a_tile = 0.01;
  const int calls = host.calls;
  tick();
  EXPECT_THAT(host.calls - calls, AllOf(testing::Gt(0), testing::Lt(ready / 4)));
}

TEST_F(Streaming, AnEditRebuildsOnlyItsTilesAndComesBeforeOtherWork) {
  start();
  settle();
  must(world.apply(Paint{hard({30, 30}, 3), "sand"}));
  const int calls = host.calls;
  tick();
  workers.run();
  tick();
  EXPECT_EQ(host.calls, calls + 1);
  settle();

  viewers[0].eye.x += 900;
  tick();
  must(world.apply(Raise{hard({30, 30}, 3), 5}));
  tick();
  workers.run();
  tick();
  EXPECT_TRUE(holds(streamer->events().front().area, {30, 30}));
  expect_the_worlds_ground();
}

TEST_F(Streaming, ACuttingShowsFromFiveKilometresWithNoFullDetailBuilt) {
  world = flat_world(20);
  must(world.apply(Corridor{.name = "line", .points = {{5000, -500, 4}, {5003, 500, 4}}}));
  settings.view_distance = 10e3;
  viewers[0] = {.eye = {0, 0, 400}};
  start();
  settle();
  const StreamedTile& tile = host.tiles.at(must(streamer->rendered_at({5001, 10})));
  EXPECT_GT(tile.key.level, 0);
  EXPECT_EQ(std::ranges::min(tile.mesh.positions, {}, [](const auto& at) { return at[2]; })[2], 4);
  EXPECT_GT(host.tiles.begin()->first.level, 0);
  EXPECT_GT(world.snapshot().estimate({5001, 10}).level, 0);
}

TEST_F(Streaming, ATunnelMouthStaysOpenWhileItCanBeSeen) {
  world = flat_world(20);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 4}, {400, 0, 4}},
                            .spans = {{Span::Kind::tunnel, 100, 300}}}));
  viewers[0] = {.eye = {-2500, 0, 30}};
  start();
  settle();
  EXPECT_EQ(must(streamer->rendered_at({99.5, 0.5})).level, 0);
}

TEST_F(Streaming, ItsOptionsStopKeepAndLeaveOut) {
  settings.mesh.normals = false;
  settings.collision_distance = 100;
  settings.keep_far_tiles = true;
  start();
  settle();
  const auto wants_collider = [&](Vec2 at) {
    return host.tiles.at(must(streamer->rendered_at(at))).wants_collider;
  };
  EXPECT_TRUE(wants_collider({100, 20}) && !wants_collider({300, 20}));
  EXPECT_TRUE(host.tiles.begin()->second.mesh.normals.empty());
  viewers[0].eye.x += 20e3;
  settle();
  EXPECT_EQ(must(streamer->rendered_at({100, 20})).level, 0);
  EXPECT_FALSE(wants_collider({100, 20}));
  streamer->set_debug_look(DebugLook::borders);
  EXPECT_EQ(host.look, DebugLook::borders);

  CheckingHost other;
  settings.follow = false;
  Streamer once = must(Streamer::create(world, other, settings));
  for (; !once.is_built(); workers.run()) must(once.tick(viewers, quick_frame));
  const int calls = other.calls;
  viewers[0].eye.x += 20e3;
  must(once.tick(viewers, quick_frame));
  EXPECT_EQ(other.calls, calls);
}

TEST_F(Streaming, CanEndWithWorkInFlightBeforeItsWorldOrItsExecutor) {
  for (int ticks = 1; ticks < 20; ++ticks) {
    const World busy = preset_world(
        "alpine", 1, {.executor = ticks % 2 == 0 ? thread_pool(3) : workers.executor()});
    Streamer brief = must(Streamer::create(busy, host));
    for (int i = 0; i < ticks; ++i) must(brief.tick(viewers, quick_frame));
  }
  EXPECT_FALSE(workers.tasks.empty());
  workers.run();
  EXPECT_TRUE(host.tiles.empty());
}

TEST_F(Streaming, GetsThereWithNoWorkersAndNoTimeAndWaitsForItsFirstViewer) {
  world = preset_world("hills");
  settings.first_budget.seconds = 0;
  settings.follow = false;
  start();
  for (int frame = 0; frame < 5; ++frame) must(streamer->tick({}, quick_frame));
  settle();
  EXPECT_EQ(must(streamer->rendered_at({10, 20})).level, 0);
}

TEST_F(Streaming, ItsGroundFollowsEditsThatChangeNoTile) {
  must(world.apply(Corridor{.name = "line", .points = {{0, 0, 100}, {200, 0, 100}}}));
  start();
  settle();
  for (const Edit& edit : {Edit(Rename{"line", "branch"}), Edit(Raise{hard({1e6, 0}, 5), 1})}) {
    must(world.apply(edit));
    tick();
    EXPECT_TRUE(streamer->is_built() && streamer->events().empty());
    EXPECT_EQ(must(streamer->ground()).hash(), world.hash());
  }
}

TEST_F(Streaming, BadSettingsAndViewersAreRefusedByName) {
  EXPECT_THAT(refusal(Streamer::create(world, host, {.view_distance = NAN})),
              HasSubstr("view distance"));
  EXPECT_THAT(refusal(Streamer::create(world, host, {.memory = 1000})), HasSubstr("memory"));
  EXPECT_THAT(refusal(Streamer::create(world, host, {.parts = {.instances = {{800, -1}}}})),
              HasSubstr("instances' distance"));
  start();
  const Area vast{{0, 0}, {1e5, 1e5}};
  EXPECT_THAT(refusal(streamer->set_collision_areas({&vast, 1})), HasSubstr("4096 tiles"));
  const Viewer blind{.frustum_only = true};
  EXPECT_THAT(refusal(streamer->tick({&blind, 1}, quick_frame)), HasSubstr("no direction"));
  viewers[0].eye.y = HUGE_VAL;
  EXPECT_THAT(refusal(streamer->tick(viewers, quick_frame)), HasSubstr("y of the eye"));
  EXPECT_TRUE(host.tiles.empty());
}

}  // namespace
}  // namespace berm::test
