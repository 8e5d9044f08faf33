#include <numbers>
#include <numeric>

#include "base/hash.hpp"
#include "generate/rooms/easing.hpp"
#include "generate/rooms/zones.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

void expect_sound(const Layout& layout) {
  std::vector<std::size_t> group(layout.rooms.size());
  std::iota(group.begin(), group.end(), 0);
  for (const Path& path : layout.paths) {
    ASSERT_EQ(std::pair(path.points.front(), path.points.back()),
              std::pair(layout.rooms[path.from].centre, layout.rooms[path.to].centre));
    std::ranges::replace(group, std::size_t{group[path.to]}, std::size_t{group[path.from]});
  }
  ASSERT_EQ(std::ranges::count(group, group[0]), group.size()) << "a room cannot be reached";
  ASSERT_THAT(layout.rooms.front().tags, testing::Contains("start"));
  for (const Room& room : layout.rooms) {
    ASSERT_EQ(std::ranges::count_if(
                  layout.rooms,
                  [&](const Room& other) { return overlap(area_of(room), area_of(other)); }),
              1);
    ASSERT_FALSE(room.doors.empty());
    for (const Vec2 door : room.doors) ASSERT_NEAR(way_out_of(room, door), 1, 1e-3);
  }
}

TEST(Rooms, OverTwoHundredSeedsNoneOverlapAllAreReachedAndPathsCanBeWalked) {
  for (int seed = 0; seed < 200 && !HasFatalFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Snapshot ground = preset_world("rooms", seed).snapshot();
    const Layout& layout = *ground.layout();
    expect_sound(layout);
    const Path& path = layout.paths[seed % layout.paths.size()];
    for (const Vec2 point : path.points) ASSERT_LT(must(steepest_slope(ground, point, 2)), 8);
  }
}

TEST(Rooms, OverTwoHundredSeedsHeightsHaveNoStepAtAnyZonesBorder) {
  // A step would be as high between posts a centimetre apart as between any.
  constexpr double spacing = 0.01;
  for (int seed = 0; seed < 200; ++seed) {
    const Snapshot ground = must(World::create({.recipe = preset("rooms"),
                                                .seed = static_cast<std::uint64_t>(seed),
                                                .spacing = spacing}))
                                .snapshot();
    // From a room's centre out to well beyond its cluster, 64 posts at a time; and then post by
    // post, where that bends most.
    const Vec2 start = ground.layout()->rooms[seed % 15].centre * (1 / spacing);
    const Window coarse{std::llround(start.x) >> 6, std::llround(start.y) >> 6, 700, 1, 6};
    const std::vector<std::int32_t> far = posts_of(ground, coarse);
    int sharpest = 1;
    const auto bend = [&](int i) { return std::abs(far[i - 1] - 2 * far[i] + far[i + 1]); };
    for (int i = 2; i + 1 < coarse.width; ++i) sharpest = bend(i) > bend(sharpest) ? i : sharpest;
    const std::vector<std::int32_t> near =
        posts_of(ground, {(coarse.x + sharpest - 1) * 64, coarse.y * 64, 129, 1});
    for (std::size_t i = 1; i < near.size(); ++i)
      ASSERT_LT(std::abs(near[i] - near[i - 1]), 100) << seed;
  }
}

TEST(Rooms, TheLargestAndTheSmallestLayoutsAreGenerated) {
  const auto layout_of = [](const LayoutSettings& settings) {
    return *must(World::create({.recipe = Recipe{.rooms = Rooms{.generate = settings}}}))
                .snapshot()
                .layout();
  };
  EXPECT_THAT(layout_of({.clusters = 1, .rooms_in_a_cluster = {1, 1}}).rooms.at(0).tags,
              testing::ElementsAre("route", "start", "end"));
  const Layout large = layout_of({.clusters = 30, .rooms_in_a_cluster = {20, 20}, .loops = 0.25});
  expect_sound(large);
  EXPECT_EQ(large.paths.size(), 599 + 150);
}

Recipe two_rooms(Easing easing = Easing::linear) {
  const Layout layout{{{{0, 0}, 100}, {{600, 0}, 100, Landform{30}, Landform{20}}},
                      {{{0, 0}, {40, 20}}, {{600, 0}, {40, 40}, 1}},
                      {{0, 1}}};
  return {.height = 100,
          .rooms = Rooms{.layout = layout,
                         .cluster = {50},
                         .room = {10},
                         .cluster_blend = {100, easing},
                         .path_blend = {20, easing},
                         .room_blend = {10, easing}}};
}

TEST(Rooms, ASuppliedLayoutBlendsWorldClusterPathAndRoom) {
  const Snapshot ground = must(World::create({.recipe = two_rooms()})).snapshot();
  for (const auto& [x, y, z] : std::vector<Vec3>{{0, 0, 10},
                                                 {-25, 0, 30},
                                                 {0, 60, 50},
                                                 {0, 125, 62.5},
                                                 {0, 200, 100},
                                                 {300, 4, 10},
                                                 {300, 14, 55},
                                                 {600, 120, 30},
                                                 {600, 170, 65}})
    EXPECT_EQ(ground.height({x, y}), z) << x << "," << y;
  EXPECT_THAT(ground.layout()->rooms[1].doors, testing::ElementsAre(Vec2{580, 0}));
  EXPECT_EQ(must(ground.raycast({{300, 0, 200}})).position.z, 10);

  const auto context = [&](Vec2 at) {
    const auto [cluster, room, path, biome] = ground.context(at);
    return std::array{cluster, room, path, biome};
  };
  EXPECT_THAT(context({0, 0}), testing::ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(context({-10, 0}), testing::ElementsAre(0.9, 0.5, 0, 0));
  EXPECT_THAT(context({300, 1}), testing::ElementsAre(0, 0, 0.75, 0));
  EXPECT_THAT(must(ground.mesh({{0, 0, 0}})).context.at(10),
              testing::ElementsAre(230, 128, 255, 0));
}

TEST(Rooms, TheNearestZonesAreThoseThatASearchOfAllFinds) {
  const Snapshot ground = preset_world("rooms", 5).snapshot();
  const Layout& layout = *ground.layout();
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    const Vec2 at = random.in({{-2000, -2000}, {2000, 2000}});
    const auto index_of_least = [](const auto& list, auto measure) {
      return std::ranges::min_element(list, {}, measure) - list.begin();
    };
    const auto [cluster, room, path] = ground.nearest_zones(at);
    ASSERT_EQ(cluster, index_of_least(layout.clusters, [&](const Cluster& each) {
                return length(each.centre - at) - each.radius;
              }));
    ASSERT_EQ(room, index_of_least(layout.rooms, [&](const Room& each) {
                return length(nearest_in(area_of(each), at) - at);
              }));
    ASSERT_EQ(path, index_of_least(layout.paths, [&](const Path& each) {
                double least = HUGE_VAL;
                for (std::size_t k = 1; k < each.points.size(); ++k) {
                  least = std::min(least,
                                   length(nearest_on(each.points[k - 1], each.points[k], at) - at));
                }
                return least;
              }));
  }
  EXPECT_FALSE(flat_world(0).snapshot().nearest_zones({}).room);
}

TEST(Easings, AreTheirFormulasAndRunFromZeroToOne) {
  const auto ease_in = [](int family, double t) {
    if (family == 0) return 1 - std::cos(t * std::numbers::pi / 2);
    if (family == 5) return (std::exp2(10 * t) - 1) / 1023;
    return family == 6 ? 1 - std::sqrt(1 - t * t) : std::pow(t, family + 1);
  };
  for (int family = 0; family < 7; ++family) {
    const auto eased = [&](int mode, double t) {
      return ease(static_cast<Easing>(1 + 3 * family + mode), t);
    };
    for (int step = 0; step <= 64; ++step) {
      const double t = step / 64.0;
      ASSERT_NEAR(eased(0, t), ease_in(family, t), 1e-12);
      ASSERT_NEAR(eased(1, t), 1 - ease_in(family, 1 - t), 1e-12);
      ASSERT_NEAR(eased(2, t / 2), ease_in(family, t) / 2, 1e-12);
      ASSERT_NEAR(eased(2, 1 - t / 2), 1 - ease_in(family, t) / 2, 1e-12);
    }
  }
  EXPECT_EQ(
      must(World::create({.recipe = two_rooms(Easing::cubic_in)})).snapshot().height({0, 150}),
      93.75);
}

// What a layout yields is part of the file format: this hash may never change.
TEST(Rooms, GiveTheSameBitsEverywhere) {
  const std::vector<std::int32_t> posts =
      posts_of(preset_world("rooms", 3).snapshot(), {-200, -200, 400, 400, 2});
  EXPECT_EQ(hash_of(std::as_bytes(std::span(posts))).hex(), "126efca54bf771e8273032a88fe9795c");
}

TEST(Rooms, BadOnesAreRefusedWithTheKeyAtFault) {
  const auto refused = [](void (*spoil)(Rooms&)) {
    Recipe recipe = two_rooms();
    if (recipe.rooms) spoil(*recipe.rooms);
    return refusal(World::create({.recipe = recipe}));
  };
  EXPECT_THAT(
      refused([](Rooms& rooms) { rooms.layout = Layout{.rooms = {{}}, .paths = {{0, 4}}}; }),
      HasSubstr("path 1: \"to\" is 4"));
  EXPECT_THAT(refused([](Rooms& rooms) { rooms.layout = Layout{.rooms = {{}, {{}, {0, 5}}}}; }),
              HasSubstr("room 2: \"size\" is 0"));
  EXPECT_THAT(refused([](Rooms& rooms) { rooms.path_blend.margin = NAN; }),
              HasSubstr("\"path_blend\": \"margin\""));
  EXPECT_THAT(refused([](Rooms& rooms) { rooms.generate.room_size = {50, 20}; }),
              HasSubstr("\"room_size\" runs backward"));
  EXPECT_THAT(refused([](Rooms& rooms) { rooms.room.layers = {Noise{.mask = Mask{}}}; }),
              HasSubstr("\"room\": layer 1: \"mask\": there is no biome"));
}

TEST(Layouts, HubsAndDeadEndsAreCountedWithTheLoops) {
  Recipe recipe = must(preset("rooms"));
  recipe.rooms = Rooms{.generate = {.loops = 0.5}};
  const Snapshot ground = must(World::create({recipe, 3})).snapshot();
  const Layout& layout = *ground.layout();
  for (std::size_t room = 0; room < layout.rooms.size(); ++room) {
    const auto ways = std::ranges::count(layout.paths, room, &Path::from) +
                      std::ranges::count(layout.paths, room, &Path::to);
    const auto has = [&](const char* tag) {
      return std::ranges::count(layout.rooms[room].tags, tag) > 0;
    };
    EXPECT_EQ(has("hub"), ways > 2) << room;
    EXPECT_EQ(has("dead_end"), ways == 1 && !has("route")) << room;
  }
}

}  // namespace
}  // namespace berm::test
