// Many lines, fitted together or one after another.

#include <ranges>

#include <fmt/core.h>

#include <berm/limits.hpp>

#include "base/vectors.hpp"
#include "support/driving.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

/// Rolling ground of 500 m square, with slopes of up to 1 in 6.
World rolling_world(Random& random, const Host& host = {}) {
  const double spacing = std::array{0.5, 1.0, 1.0, 2.0}[random.whole(0, 3)];
  const Vec2 phase = random.in({{0, 0}, {6, 6}});
  return sampled_world(
      {.origin = {-130, -130},
       .columns = 101,
       .rows = 101,
       .sample_spacing = 5,
       .spacing = spacing},
      [=](std::int64_t x, std::int64_t y) {
        return 50 + 5 * std::sin(phase.x + 0.09 * static_cast<double>(x)) +
               4 * std::sin(phase.y + 0.11 * static_cast<double>(y));
      },
      host);
}

/// Roads between the nodes of a crooked grid, a road that only ends on one, and a railway across
/// them all with a siding; in a random order.
std::vector<Corridor> random_lines(Random& random) {
  std::array<std::array<Vec3, 3>, 3> nodes;
  for (int index = 0; index < 9; ++index) {
    const Vec2 off = random.in(grown(Area{}, 22));
    nodes[index / 3][index % 3] = {off.x + index % 3 * 120, off.y + (index - index % 3) * 40, 0};
  }
  std::vector<Corridor> lines;
  const auto add_road = [&](std::vector<Vec3> points) {
    lines.push_back({.name = fmt::format("road {}", lines.size()),
                     .points = std::move(points),
                     .curve_radius = 12,
                     .profile = Profile{0.12, 300},
                     .running = Corridor::Running::road,
                     .width = random.between(4, 9)});
  };
  for (int index = 0; index < 3; ++index) {
    add_road({nodes[index].begin(), nodes[index].end()});
    for (const int row : {0, 1}) add_road({nodes[row][index], nodes[row + 1][index]});
  }
  const Vec3 joint = nodes[0][0] + (nodes[0][1] - nodes[0][0]) * random.between(0.35, 0.65);
  add_road({joint + Vec3{random.between(-60, 60), -60, 0}, joint});
  const Vec3 west{-100, random.between(45, 75), 0};
  const Vec3 east{340, random.between(45, 75), 0};
  lines.push_back(
      {.name = "railway", .points = {west, east}, .profile = Profile{0.03}, .tracks = 1});
  const auto on_railway = [&](double share) { return west + (east - west) * share; };
  lines.push_back({.name = "siding",
                   .points = {on_railway(0.6), on_railway(0.64), on_railway(0.73) + Vec3{0, 4.5, 0},
                              east + Vec3{0, 4.5, 0}},
                   .curve_radius = 250,
                   .profile = Profile{0.03}});
  for (std::size_t index = lines.size(); index > 1; --index)
    std::swap(lines[index - 1], lines[random.bits() % index]);
  return lines;
}

Network network_of(const std::vector<Corridor>& lines) {
  Network network{"town"};
  for (const Corridor& line : lines) network.lines.push_back({line});
  return network;
}

class RandomNetworks : public testing::TestWithParam<int> {
 protected:
  Random random{static_cast<std::uint64_t>(GetParam())};
  World world = rolling_world(random);
  std::vector<Corridor> lines = random_lines(random);
};

TEST_P(RandomNetworks, CanBeDrivenWhenFittedTogether) {
  must(world.apply(network_of(lines)));
  const Drive driven = drive(world.snapshot());
  EXPECT_GT(driven.places, 5000);
  EXPECT_EQ(driven.report(), "");
  EXPECT_TRUE(must(world.snapshot().conflicts()).empty());
  EXPECT_GE(must(world.snapshot().junctions()).size(), 14);
}

TEST_P(RandomNetworks, CanBeDrivenWhenThoseHeightsAreLaidInAnotherOrder) {
  must(world.apply(network_of(lines)));
  const Snapshot fitted = world.snapshot();
  must(world.undo());
  for (const Corridor& line : std::views::reverse(lines))
    must(world.apply(must(fitted.corridor("town/" + line.name))));
  EXPECT_EQ(drive(world.snapshot()).report(), "");
}

// A railway cannot climb to every road that is there, so those come first.
TEST_P(RandomNetworks, CanBeDrivenWhenFittedOneAfterAnother) {
  std::ranges::stable_sort(lines, {}, [](const Corridor& line) {
    return std::pair(line.running, line.name == "siding");
  });
  for (const Corridor& line : lines) must(world.apply(line));
  EXPECT_EQ(drive(world.snapshot()).report(), "");
}

TEST_P(RandomNetworks, WhateverFailsInAnyOrderOfFittingIsAConflict) {
  for (const Corridor& line : lines) must(world.apply(line));
  const Drive driven = drive(world.snapshot());
  EXPECT_EQ(driven.report(true), "");
  EXPECT_GT(driven.passing_share(), 0.95);
}

TEST_P(RandomNetworks, HaveTheSamePostsInEveryWindowAndAfterAnyEdits) {
  must(world.apply(network_of(lines)));
  const double spacing = world.snapshot().grid().spacing;
  const Window all{0, 0, static_cast<int>(500 / spacing), static_cast<int>(500 / spacing)};
  const std::vector<std::int32_t> posts = posts_of(world.snapshot(), all);
  for (int trial = 0; trial < 12; ++trial) {
    const int level = random.whole(0, 2);
    const Window part{random.whole(0, (all.width >> level) - 50),
                      random.whole(0, (all.height >> level) - 50), 50, 50, level};
    const std::vector<std::int32_t> own = posts_of(world.snapshot(), part);
    for (int index = 0; index < 2500; ++index) {
      ASSERT_EQ(
          own[index],
          posts[((part.y + index / 50) << level) * all.width + ((part.x + index % 50) << level)])
          << level;
    }
  }

  // Tiles that are kept from before an edit must be those that a new world would bake.
  const std::string moved = "town/" + lines.front().name;
  must(world.apply(MovePoint{moved, 0, plan(lines.front().points[0]) + Vec2{9, -14}}));
  must(world.apply(Remove{"town/" + lines.back().name}));
  Random same(static_cast<std::uint64_t>(GetParam()));
  World fresh = rolling_world(same);
  for (const FeatureInfo& info : world.snapshot().features())
    must(fresh.apply(must(world.snapshot().feature(info.name))));
  const std::vector<std::int32_t> edited = posts_of(world.snapshot(), all);
  const std::vector<std::int32_t> anew = posts_of(fresh.snapshot(), all);
  for (std::size_t post = 0; post < anew.size(); ++post)
    ASSERT_NEAR(edited[post], anew[post], 1) << post;
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomNetworks, testing::Range(0, 6));

TEST(Networks, AreOneStepThatRemoveTakesAwayAndAreTheSameOnAnyThreadsAndInAFile) {
  const auto laid_with = [](const Host& host) {
    Random random(3);
    World world = rolling_world(random, host);
    must(world.apply(Corridor{.name = "townside", .points = {{-100, 330, 50}, {100, 330, 50}}}));
    must(world.apply(network_of(random_lines(random))));
    return world;
  };
  World world = laid_with({});
  const Hash laid = world.hash();
  EXPECT_EQ(laid_with({.executor = thread_pool(3)}).hash(), laid);
  const Scratch folder;
  must(world.save_as(folder / "w.berm"));
  const Snapshot opened = must(World::open(folder / "w.berm")).snapshot();
  for (const FeatureInfo& info : world.snapshot().features()) {
    EXPECT_TRUE(must(opened.corridor(info.name)) == must(world.snapshot().corridor(info.name)))
        << info.name;
  }

  must(world.apply(Remove{"town"}));
  const Hash bare = world.hash();
  EXPECT_EQ(world.snapshot().feature_count(), 1);
  must(world.undo());
  EXPECT_EQ(world.hash(), laid);
  must(world.undo());
  EXPECT_EQ(world.hash(), bare);
}

TEST(Networks, TakeAwayOnlyTheirOwnLines) {
  const auto line_at = [](std::string name, double y) {
    return Corridor{.name = std::move(name), .points = {{0, y, 10}, {100, y, 10}}};
  };
  World world = flat_world(10);
  must(world.apply(line_at("n/mine", 0)));
  EXPECT_THAT(refusal(world.apply(Network{"n", {{line_at("mine", 50)}}})),
              HasSubstr("a feature is named \"n/mine\""));
  must(world.apply(Network{"n", {{line_at("a", 50)}, {line_at("b", 100)}, {line_at("c", 150)}}}));
  must(world.apply(std::vector<Edit>{line_at("n/a", 60), MovePoint{"n/b", 0, {0, 110}},
                                     Rename{"n/c", "n/kept"}, Remove{"n"}}));
  std::vector<std::string> names;
  std::ranges::transform(world.snapshot().features(), std::back_inserter(names),
                         &FeatureInfo::name);
  EXPECT_THAT(names, testing::ElementsAre("n/mine", "n/kept"));
}

TEST(Networks, ALineOfAHigherLayerGoesOverAndOthersMeet) {
  const Corridor road{.name = "a",
                      .points = {{-300, 0}, {300, 0}},
                      .profile = Profile{0.06},
                      .running = Corridor::Running::road,
                      .width = 7};
  Corridor across = road;
  across.name = "b";
  across.points = {{0, -300}, {0, 300}};
  for (const double layer : {-1, 0, 1}) {
    World world = flat_world(10);
    must(world.apply(Network{"n", {{road}, {across, {{280, 320, layer}}}}}));
    const Junction junction = must(world.snapshot().junctions()).at(0);
    EXPECT_EQ(junction.kind, layer == 0 ? Junction::Kind::junction : Junction::Kind::overpass);
    EXPECT_EQ(junction.features.at(0), layer > 0 ? "n/b" : "n/a");
    EXPECT_EQ(drive(world.snapshot()).report(), "");
  }
}

TEST(Networks, AFittedLineGoesOnFromAnotherAtItsHeightAndGradeAndClearsOneThatItCrosses) {
  World world = flat_world(10);
  must(world.apply(std::vector<Edit>{
      Corridor{.name = "old", .points = {{-200, 0, 10}, {0, 0, 14}}},
      Corridor{.name = "road",
               .points = {{500, -90, 6}, {500, 90, 6}},
               .running = Corridor::Running::road},
      Corridor{.name = "new", .points = {{0, 0}, {900, 0}}, .profile = Profile{}}}));
  const std::vector<Station> stations = must(world.snapshot().stations("new", 1));
  EXPECT_NEAR(stations[0].position.z, 14, 0.005);
  EXPECT_NEAR(stations[1].position.z - stations[0].position.z, 0.02, 0.004);
  EXPECT_GT(stations[500].position.z, 6 + 4.78 + 0.55);
  for (std::size_t i = 10; i < stations.size(); ++i)
    ASSERT_LE(std::abs(stations[i].position.z - stations[i - 10].position.z), 0.251);
  EXPECT_EQ(drive(world.snapshot()).report(), "");
}

TEST(Networks, OneThatIsPastALimitOrHasABadLineIsRefusedWhole) {
  World world = flat_world(10);
  const Hash before = world.hash();
  const Corridor good{.name = "a", .points = {{0, 0, 10}, {100, 0, 10}}};
  EXPECT_THAT(refusal(world.apply(
                  Network{"n", std::vector<NetworkLine>(limits::network_lines + 1, {good})})),
              HasSubstr("the limit is 100000"));
  EXPECT_THAT(
      refusal(world.apply(Network{"n", {{{.name = "a", .points = {{0, 0, 0}, {11e6, 0, 0}}}}}})),
      HasSubstr("the limit is 10000"));
  EXPECT_THAT(refusal(world.apply(Network{"n", {{good}, {good}}})), HasSubstr("two of its lines"));
  EXPECT_THAT(refusal(world.apply(Network{"n", {{good}, {{.name = "b", .points = {{0, 0, 0}}}}}})),
              HasSubstr("line \"b\""));
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace berm::test
