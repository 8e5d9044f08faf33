#include <atomic>
#include <cmath>
#include <thread>
#include <utility>

#include "store/spilling_pool.hpp"
#include "support/support.hpp"
#include "world/view.hpp"

namespace berm::test {
namespace {

const Host no_room{.memory = 0};
constexpr Window meadow{-300, -300, 600, 600};

SpillingPool::Usage pool_usage(const World& world) {
  return static_cast<const SpillingPool&>(*View::of(world.snapshot()).content().pool).usage();
}

TEST(Residency, EditedTilesBeyondTheBudgetAreWrittenOutAndNotToTheWorldsFile) {
  const Scratch folder;
  World world = preset_world("hills", 1, no_room);
  World roomy = preset_world("hills");
  must(world.save_as(folder / "w.berm"));
  const std::string saved = read_file(folder / "w.berm");
  for (World* each : {&world, &roomy}) must(each->apply(Flatten{{{{0, 0}}, 280}, 50}));
  EXPECT_GT(pool_usage(world).held, 60);
  EXPECT_LE(pool_usage(world).in_memory, 16);
  EXPECT_TRUE(posts_of(world.snapshot(), meadow) == posts_of(roomy.snapshot(), meadow));
  EXPECT_TRUE(read_file(folder / "w.berm") == saved);
}

TEST(Residency, ALongStrokeKeepsOnlyItsNewestTiles) {
  World world = flat_world(0);
  must(world.begin_stroke("dig"));
  for (int run = 0; run < 200; ++run) must(world.apply(Raise{hard({32, 32}, 9), -0.01}));
  EXPECT_LE(pool_usage(world).held, 3) << "the tile, and two coarse ones";
}

TEST(Residency, AnOldSnapshotStaysTrueForTilesThatItFirstReadsAfterASaveHasDeletedThem) {
  const Scratch folder;
  World first = preset_world("hills");
  must(first.apply(Flatten{{{{0, 0}}, 280}, 50}));
  must(first.save_as(folder / "w.berm"));
  const std::vector<std::int32_t> expected = posts_of(first.snapshot(), meadow);

  std::optional<World> world = must(World::open(folder / "w.berm", no_room));
  const Snapshot old = world->snapshot();
  for (int i = 0; i < 2; ++i) {
    must(world->apply(Raise{hard({0, 0}, 400), 1}));
    must(world->save());
  }
  world.reset();
  EXPECT_TRUE(posts_of(old, meadow) == expected);
  EXPECT_TRUE(must(World::check(folder / "w.berm")).damage.empty());
}

TEST(Estimates, SayWhenTheyAreCoarseAndStayExactThroughEdits) {
  World world = preset_world("hills");
  const Vec2 at{96, 32};
  const auto level_of = [&](Surface surface = Surface::modified) {
    return world.snapshot().surface(surface).estimate(at).level;
  };
  const double truth = must(preset_world("hills").snapshot().height(at));
  EXPECT_EQ(level_of(), limits::level);
  EXPECT_NEAR(must(world.snapshot().estimate(at).height), truth, 15);

  must(world.snapshot().load({{0, 0}, {500, 500}}, 4));
  must(world.apply(Raise{hard(at, 9), 2}));
  EXPECT_EQ(level_of(), 4);
  EXPECT_NEAR(must(world.snapshot().estimate(at).height), truth + 2, 1e-9)
      << "it is on a post of that level";

  must(world.snapshot().load({{0, 0}, {100, 100}}));
  must(world.apply(Extension{"snow", {{96, 32, 1, 1}}, {500}}));
  EXPECT_EQ(level_of(Surface::top), 0);
  for (int i = 0; i < 300; ++i) must(world.apply(Raise{hard({10, 10}, 9), 0.001}));
  must(world.undo());
  EXPECT_EQ(level_of(), 0);
  EXPECT_EQ(world.snapshot().estimate(at).height, world.snapshot().height(at));
}

TEST(Estimates, ACacheOfThemThatFollowsTheJournalIsNeverStale) {
  const World world = preset_world("hills", 1, no_room);
  std::vector<int> levels(400, limits::level);
  const auto centre = [](int tile) {
    return Vec2{tile % 20 * 64 + 32.0, std::floor(tile / 20.0) * 64 + 32};
  };
  Cursor cursor{.bits = changed::residency};
  Random random(24);
  for (int round = 0; round < 60; ++round) {
    // Now and then, more tiles come and go than are listed one by one.
    for (int i = 0; i < (round % 20 == 19 ? 1100 : 3); ++i)
      must(world.snapshot().height(i < 3 ? centre(random.whole(0, 399)) : Vec2{i * -64.0, 0}));
    for (const Change& change : world.changes_since(cursor)) {
      for (int tile = 0; tile < 400; ++tile) {
        if (holds(change.area, centre(tile)))
          levels[tile] = world.snapshot().estimate(centre(tile)).level;
      }
    }
    for (int tile = 0; tile < 400; ++tile)
      ASSERT_EQ(levels[tile], world.snapshot().estimate(centre(tile)).level) << round;
  }
}

/// Each run of the stroke raises all of the corners alike, so half a run would show as a
/// difference.
const std::vector<Vec2> corners{{-120, -120}, {120, -120}, {-120, 120}, {120, 120}, {0, 0}};

void read_until(const World& world, const std::atomic<bool>& over, std::atomic<int>& rounds) {
  Cursor cursor;
  for (double highest = 0; !over; ++rounds) {
    std::uint64_t known = cursor.sequence;
    std::uint64_t last_edit = 0;
    for (const Change& change : world.changes_since(cursor)) {
      ASSERT_EQ(change.sequence, ++known);
      if (change.cause == Cause::sculpt) last_edit = change.sequence;
    }
    const Snapshot ground = world.snapshot();
    ASSERT_GE(ground.sequence(), last_edit);
    const double height = must(ground.height(corners[0]));
    ASSERT_GE(height, std::exchange(highest, height));
    for (const Vec2 at : corners) {
      ASSERT_EQ(ground.height(at), height);
      ASSERT_NEAR(must(ground.raycast({{at.x - 5, at.y, height + 5}, {1, 0, -1}})).position.z,
                  height, 1e-6);
      if (const Estimate estimate = ground.estimate(at); estimate.level == 0) {
        ASSERT_EQ(estimate.height, height);
      }
    }
    ASSERT_EQ(posts_of(ground, {0, 0, 1, 1, 3})[0], std::lround(height * 1000));
  }
}

TEST(Threads, FourReadersNeverSeeHalfOfAnEditDuringALongStrokeWithSaves) {
  const Scratch folder;
  World world = must(
      World::create({}, {.executor = thread_pool(3), .memory = 0, .journal_entries = 1'000'000}));
  must(world.save_as(folder / "w.berm"));
  const Snapshot held = world.snapshot();
  std::atomic<bool> over = false;
  std::atomic<int> rounds = 0;
  std::vector<std::jthread> readers;
  readers.reserve(4);
  for (int i = 0; i < 4; ++i) readers.emplace_back([&] { read_until(world, over, rounds); });
  for (int stroke = 0; stroke < 3; ++stroke) {
    EXPECT_TRUE(world.begin_stroke("lift"));
    for (int run = 0; run < 40; ++run) EXPECT_TRUE(world.apply(Raise{hard({0, 0}, 190), 0.125}));
    EXPECT_TRUE(world.end_stroke());
    EXPECT_TRUE(world.save());
  }
  over = true;
  readers.clear();
  EXPECT_GT(rounds, 20);
  EXPECT_EQ(world.snapshot().height({0, 0}), 15);
  EXPECT_EQ(held.height({120, 120}), 0);
  must(held.status());
}

}  // namespace
}  // namespace berm::test
