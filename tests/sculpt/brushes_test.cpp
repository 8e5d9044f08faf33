#include <algorithm>
#include <cmath>

#include <hwy/targets.h>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr Window sculpted_posts{0, 0, 200, 200};

World rough_world() {
  return sampled_world({.columns = sculpted_posts.width, .rows = sculpted_posts.height},
                       rough_height);
}

/// As the manual says, for one post at a time.
double plain_weight(const Brush& brush, Vec2 at) {
  double distance = length(at - brush.path[0]);
  for (std::size_t i = 1; i < brush.path.size(); ++i) {
    const Vec2 run = brush.path[i] - brush.path[i - 1];
    const double along = std::clamp(dot(at - brush.path[i - 1], run) / dot(run, run), 0.0, 1.0);
    distance = std::min(distance, length(at - brush.path[i - 1] - run * along));
  }
  if (distance <= brush.radius * brush.hardness) return 1;
  if (distance > brush.radius) return 0;
  const double depth = (brush.radius - distance) / (brush.radius * (1 - brush.hardness));
  return depth * depth * (3 - 2 * depth);
}

Brush random_brush(Random& random) {
  Brush brush{.radius = random.between(0.4, 70), .hardness = random.whole(0, 4) / 4.0};
  for (int points = random.whole(1, 4); points > 0; --points)
    brush.path.push_back(random.in({{-20, -20}, {220, 220}}));
  return brush;
}

/// `target` gives the height, in metres, that the edit takes a post to at its full effect.
void expect_plain(const Edit& edit, const Brush& brush,
                  const std::function<double(int x, int y)>& target) {
  World world = rough_world();
  must(world.apply(edit));
  const std::vector<std::int32_t> posts = posts_of(world.snapshot(), sculpted_posts);
  for (int y = 0; y < sculpted_posts.height; ++y) {
    for (int x = 0; x < sculpted_posts.width; ++x) {
      const double expected =
          std::lerp(rough_height(x, y), target(x, y), plain_weight(brush, {1.0 * x, 1.0 * y}));
      ASSERT_NEAR(posts[y * sculpted_posts.width + x], 1000 * expected, 0.56) << x << ", " << y;
    }
  }
}

TEST(Brushes, RaiseFlattenAndRampFollowThePlainFormulaAtPointsAndAlongPaths) {
  Random random(20);
  for (int round = 0; round < 10; ++round) {
    const Brush brush = random_brush(random);
    const double amount = random.between(-5, 5);
    expect_plain(Raise{brush, amount}, brush,
                 [&](int x, int y) { return rough_height(x, y) + amount; });
    expect_plain(Flatten{brush, 104.25, 0.25}, brush,
                 [](int x, int y) { return std::lerp(rough_height(x, y), 104.25, 0.25); });
  }
  expect_plain(Ramp{{20, 30, 90}, {140, 120, 120}, 12, 0.5}, {{{20, 30}, {140, 120}}, 12, 0.5},
               [](int x, int y) {
                 return 90 + 30 * std::clamp(((x - 20) * 0.8 + (y - 30) * 0.6) / 150, 0.0, 1.0);
               });
}

TEST(Brushes, SmoothMovesEachPostToTheTentWeightedMeanAboutIt) {
  const Brush brush{{{70, 120}}, 14, 0.5};
  expect_plain(Smooth{brush}, brush, [](int x, int y) {
    double sum = 0;
    for (int dy = -3; dy <= 3; ++dy) {
      for (int dx = -3; dx <= 3; ++dx)
        sum += rough_height(x + dx, y + dy) * (4 - std::abs(dx)) * (4 - std::abs(dy));
    }
    return sum / 256;
  });
}

TEST(Brushes, SmoothLeavesASlopeAloneEvenAtTheRimOfTheData) {
  World world = sampled_world({.columns = 90, .rows = 70}, [](std::int64_t x, std::int64_t y) {
    return std::abs(x - 40) + std::abs(y - 30) < 9 ? NAN : static_cast<double>(2 * x - y) / 4;
  });
  EXPECT_FALSE(must(world.apply(Smooth{hard({40, 30}, 80)})).changed);
}

TEST(Brushes, HardnessOneReachesThePostsExactlyOnTheRimAndNoOthers) {
  for (const Vec2 at : {Vec2{0, 0}, Vec2{2e7, -2e7}}) {
    World world = flat_world(10, 0.1);
    must(world.apply(Raise{hard(at, 0.5), 2}));
    const auto posts = posts_of(world.snapshot(),
                                {std::llround(at.x * 10) - 9, std::llround(at.y * 10) - 9, 19, 19});
    EXPECT_EQ(std::ranges::count(posts, 12'000), 81) << "Gauss's circle of radius 5";
    EXPECT_EQ(std::ranges::count(posts, 10'000), 19 * 19 - 81);
  }
}

TEST(Brushes, LoweringTakesBackExactlyWhatRaisingGave) {
  World world = preset_world("hills");
  const Hash before = world.hash();
  const Brush brush{{{3.3, -7.7}, {90, 40}}, 23.4, 0.2};
  must(world.apply(Raise{brush, 1.2345}));
  must(world.apply(Raise{brush, -1.2345}));
  EXPECT_EQ(world.hash(), before);
}

std::vector<Edit> one_of_each(Vec2 at) {
  const Brush brush{{at + Vec2{0.3, 0.7}, at + Vec2{9.1, -4}}, 11.5, 0.3};
  const Heightmap heightmap{2, 3, {0, 900, 4000, -700, no_data, 100}};
  return {Raise{brush, 3.7},
          Stamp{brush, heightmap},
          Smooth{brush, 0.8},
          Flatten{brush, 1, 0.3},
          Ramp{{at.x, at.y, 2}, {at.x + 8, at.y + 4, 3}, 3},
          Paint{brush, "rock", 0.6},
          Hole{hard(at, 2.2)},
          Classify{brush, GroundClass::mud}};
}

TEST(Brushes, DoTheSameAcrossATileCornerAsInsideATile) {
  const auto outcome = [](Vec2 at) {
    World world = flat_world(0);
    must(world.apply(one_of_each(at)));
    std::vector<std::tuple<double, PaintMix, GroundClass, bool>> samples;
    for (int i = 0; i < 50 * 50; ++i) {
      const Sample sample =
          must(world.snapshot().sample(at + Vec2{i % 50 - 25.0, std::floor(i / 50.0) - 25}));
      samples.emplace_back(sample.height, sample.paint, sample.ground_class, sample.hole);
    }
    return samples;
  };
  EXPECT_TRUE(outcome({28, 32}) == outcome({0, 0}));
  EXPECT_TRUE(outcome({28, 32}) == outcome({-6'400'003, 12'800'001}));
}

TEST(Brushes, GiveTheSameHashOnEveryTargetAndAtAnyThreadCount) {
  const auto hash_with = [](int threads) {
    World world = preset_world("hills", 1, {.executor = thread_pool(threads)});
    must(world.apply(one_of_each({-3, 61})));
    const Brush broad{{{5, 5}}, 150};
    must(world.apply(std::vector<Edit>{Stamp{broad, Noise{.wavelength = 20, .amplitude = 2}, 4},
                                       Smooth{broad}}));
    return world.hash();
  };
  const Hash expected = hash_with(1);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash_with(8), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Brushes, AStampAddsItsHeightmapOrItsNoise) {
  World world = flat_world(10);
  const Brush brush = hard({0, 0}, 10);
  must(world.apply(Stamp{brush, Heightmap{3, 2, {0, 1000, 8000, 0, 3000, 8000}}}));
  EXPECT_EQ(world.snapshot().height({0, -10}), 11);
  EXPECT_EQ(world.snapshot().height({0, 0}), 12);
  EXPECT_EQ(world.snapshot().height({5, 0}), 15);

  const Noise noise{.wavelength = 30, .amplitude = 4};
  World stamped = flat_world(0);
  must(stamped.apply(Stamp{brush, noise, 3}));
  const Snapshot generated =
      must(World::create({.recipe = Recipe{.layers = {noise}}, .seed = 3})).snapshot();
  EXPECT_EQ(posts_of(stamped.snapshot(), {-5, -5, 11, 11}), posts_of(generated, {-5, -5, 11, 11}));
}

TEST(Brushes, ARoadKeepsItsLineWhileTheHillBesideItChanges) {
  World world = flat_world(10);
  must(world.apply(Corridor{.name = "line", .points = {{0, 0, 4}, {200, 0, 4}}}));
  must(world.apply(Raise{hard({100, 0}, 40), 6}));
  EXPECT_EQ(world.snapshot().height({100, 0}), 4);
  EXPECT_EQ(world.snapshot().height({100, 19}), 14) << "the batter has grown";
  EXPECT_EQ(world.snapshot().surface(Surface::natural).height({100, 0}), 16);
}

TEST(Brushes, SculptingShowsAtEveryLevelAndRaysMeetIt) {
  World world = preset_world("hills");
  must(world.apply(Raise{{{{-100, 30}, {300, -200}}, 90, 0}, 700}));
  const Snapshot ground = world.snapshot();
  for (const int level : {1, 2, 3, 6, 7, 11, 28}) {
    const Window window{-4, -4, 9, 9, level};
    const std::vector<std::int32_t> posts = posts_of(ground, window);
    for (int i = 0; i < 81; ++i) {
      ASSERT_EQ(posts[i], posts_of(ground, {std::int64_t{i % 9 - 4} << level,
                                            std::int64_t{i / 9 - 4} << level, 1, 1})[0])
          << level;
    }
  }
  EXPECT_FALSE(ground.visible({-9000, 30, 650}, {9000, 30, 650}));
}

TEST(Brushes, BadOnesAreRefusedWithTheCauseAndChangeNothing) {
  World world = flat_world(10);
  const Hash before = world.hash();
  const Brush brush = hard({0, 0}, 5);
  const std::vector<std::pair<Edit, const char*>> cases{
      {Raise{{{}, 5}}, "no point"},
      {Raise{hard({NAN, 0}, 5)}, "finite"},
      {Raise{hard({0, 0}, 0)}, "more than 0"},
      {Raise{hard({0, 0}, NAN)}, "finite"},
      {Raise{hard({0, 0}, 1e6)}, "the limit is"},
      {Raise{{{{0, 0}, {4e7, 0}}, 5}}, "shorter"},
      {Raise{{{{0, 0}}, 5, 1.5}}, "\"hardness\""},
      {Raise{brush, 99'999}, "100000 m from zero"},
      {Smooth{brush, -1}, "\"strength\""},
      {Flatten{brush, 1e9}, "\"height\""},
      {Ramp{{1, 1, 0}, {1, 1, 5}}, "same place"},
      {Stamp{brush, Heightmap{2, 2, {1}}}, "has 1 heights"},
      {Stamp{brush, Noise{.octaves = 99}}, "octaves"},
      {Paint{brush, "rok"}, "did you mean \"rock\""},
      {Classify{brush, static_cast<GroundClass>(77)}, "no ground class"}};
  for (const auto& [edit, cause] : cases) {
    EXPECT_THAT(refusal(world.apply(std::vector<Edit>{Raise{brush, 1}, edit})),
                AllOf(HasSubstr("edit 2"), HasSubstr(cause)));
  }
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(world.snapshot().sequence(), 0);
}

}  // namespace
}  // namespace berm::test
