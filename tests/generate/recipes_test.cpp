#include <cmath>

#include <hwy/targets.h>

#include "base/hash.hpp"
#include "generate/generated_base.hpp"
#include "generate/program.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

/// Uses all that `everything` does not.
Recipe the_rest() {
  using Basis = Noise::Basis;
  return {.height = 77,
          .layers = {Noise{.wavelength = 400,
                           .amplitude = 60,
                           .octaves = 3,
                           .basis = Basis::simplex,
                           .warp = Warp{300, 90}},
                     Noise{.shape = Noise::Shape::ridged,
                           .wavelength = 90,
                           .amplitude = 9,
                           .octaves = 2,
                           .basis = Basis::cellular,
                           .mask = Mask{}},
                     Noise{.wavelength = 50,
                           .amplitude = 4,
                           .octaves = 2,
                           .warp = Warp{80, 30},
                           .mask = Mask{200, 0.7, 0.4}},
                     Terraces{.step = 9, .fade = {{0, 80}}}},
          .biome = Landform{0.5, {Noise{.wavelength = 300, .amplitude = 0.6}}}};
}

/// Gradient noise in every shape, gullies and a curve.
Recipe everything() {
  return {
      .height = 500,
      .layers = {
          Noise{.shape = Noise::Shape::billow, .wavelength = 900, .amplitude = 200, .octaves = 2},
          Curve{{{300, 420}, {450, 440}, {600, 700}, {700, 690}}},
          Noise{.shape = Noise::Shape::ridged,
                .wavelength = 300,
                .amplitude = 60,
                .octaves = 3,
                .lacunarity = 2.3,
                .fade = {{430, 600}}},
          Gullies{.wavelength = 120, .amplitude = 9, .octaves = 4, .fade = {{800, 400}}},
          Noise{.wavelength = 7, .amplitude = 0.5, .octaves = 5}}};
}

/// Perlin's formula for one post, in doubles and with nothing shared between posts.
double textbook_noise(const Program::Octave& octave, std::int64_t post_x, std::int64_t post_y) {
  const std::uint64_t fixed_x = octave.offset_x + static_cast<std::uint64_t>(post_x) * octave.step;
  const std::uint64_t fixed_y = octave.offset_y + static_cast<std::uint64_t>(post_y) * octave.step;
  const double x = static_cast<double>(fixed_x << 24U) * 0x1p-64;
  const double y = static_cast<double>(fixed_y << 24U) * 0x1p-64;
  const auto corner = [&](std::uint32_t east, std::uint32_t north) {
    std::uint32_t bits =
        ((static_cast<std::uint32_t>(fixed_x >> 40U) + east) & lattice_mask) * lattice_x_factor;
    bits ^= lattice_row_key(static_cast<std::uint32_t>(fixed_y >> 40U) + north, octave.seed);
    bits = (bits ^ bits >> 15U) * lattice_mix_factor;
    bits = (bits ^ bits >> 12U) * lattice_finish_factor;
    const double t = (bits << 2U >> 8U) * 0x1p-24;
    return (x - east) * t * (2 - t) * (bits >> 31U == 1 ? -1 : 1) +
           (y - north) * (1 - t * t) * (bits << 1U >> 31U == 1 ? -1 : 1);
  };
  const auto ease = [](double t) {
    return 6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3);
  };
  return std::lerp(std::lerp(corner(0, 0), corner(1, 0), ease(x)),
                   std::lerp(corner(0, 1), corner(1, 1), ease(x)), ease(y)) *
         4 / 3;
}

TEST(Noise, TheSeparableMethodGivesTheTextbookFormulaNearAndFar) {
  for (const Noise::Shape shape : {Noise::Shape::fbm, Noise::Shape::ridged, Noise::Shape::billow}) {
    const Recipe recipe{
        .height = 20,
        .layers = {Noise{.shape = shape, .wavelength = 1024, .amplitude = 100, .octaves = 12}}};
    const Snapshot ground = must(World::create({.recipe = recipe, .seed = 3})).snapshot();
    const auto step = std::get<Program::NoiseStep>(
        Program::compile({recipe.height, recipe.layers}, 3, 1).steps[0]);
    for (const Window window :
         {Window{-40, -30, 90, 50}, Window{20'000'000, -20'000'000, 90, 50}}) {
      const std::vector<std::int32_t> posts = posts_of(ground, window);
      for (int i = 0; i < std::ssize(posts); ++i) {
        double expected = 20;
        for (const Program::Octave& octave : step.octaves) {
          const double noise = textbook_noise(octave, window.x + i % 90, window.y + i / 90);
          const double billow = 2 * std::abs(noise) - 1;
          expected += octave.amplitude * (shape == Noise::Shape::fbm      ? noise
                                          : shape == Noise::Shape::billow ? billow
                                                                          : -billow);
        }
        ASSERT_NEAR(posts[i], expected * 1000, 0.8) << "post " << i;
      }
    }
  }
}

Hash heights_hash(const Recipe& recipe, int threads) {
  const Snapshot ground =
      must(World::create({.recipe = recipe, .seed = 7}, {.executor = thread_pool(threads)}))
          .snapshot();
  std::vector<std::int32_t> all;
  for (const Window window :
       {Window{-150, -100, 300, 210}, Window{19'999'990, -20'000'003, 101, 67},
        Window{-70, -70, 141, 139, 6}}) {
    std::ranges::copy(posts_of(ground, window), std::back_inserter(all));
  }
  return hash_of(std::as_bytes(std::span(all)));
}

// What a recipe yields is part of the file format: these hashes may never change.
TEST(Generation, GivesTheSameBitsAtOneTwoAndEightThreadsAndOnEveryTarget) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  ASSERT_GE(targets.size(), 2);
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int threads : {1, 2, 8}) {
      EXPECT_EQ(heights_hash(everything(), threads).hex(), "a1eb53d7e2ba95c37608a4df05f29f6d")
          << hwy::TargetName(target);
      EXPECT_EQ(heights_hash(the_rest(), threads).hex(), "085b89e6ffac8b49071fe26853422e07")
          << hwy::TargetName(target);
      EXPECT_EQ(heights_hash(must(preset("alpine")), threads).hex(),
                "ef2f7fca888916a7380821deb40d694c")
          << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Generation, APostIsTheSameAloneInAnyWindowAndAtAnyLevel) {
  const Snapshot ground = must(World::create({.recipe = everything(), .spacing = 0.7})).snapshot();
  Random random(6);
  for (int round = 0; round < 40; ++round) {
    const Window window{random.whole(-9999, 9999), random.whole(-9999, 9999), random.whole(1, 90),
                        random.whole(1, 90), round % 12};
    const std::vector<std::int32_t> posts = posts_of(ground, window);
    for (int probe = 0; probe < 20; ++probe) {
      const int x = random.whole(0, window.width - 1);
      const int y = random.whole(0, window.height - 1);
      ASSERT_EQ(posts_of(ground,
                         {(window.x + x) << window.level, (window.y + y) << window.level, 1, 1})[0],
                posts[y * window.width + x]);
    }
  }
}

TEST(Generation, ARowOrAColumnAloneIsWhatItIsInATileForEveryBasis) {
  // A row shares no corners with the one before it, and a column has no spare posts to turn.
  const Snapshot ground = must(World::create({.recipe = the_rest(), .spacing = 0.7})).snapshot();
  for (const int width : {17, 34, 65, 67}) {
    const Window tile{-20, 300, width, 65, width % 3};
    const std::vector<std::int32_t> posts = posts_of(ground, tile);
    for (int y = 0; y < tile.height; ++y) {
      ASSERT_THAT(posts_of(ground, {tile.x, tile.y + y, width, 1, tile.level}),
                  testing::ElementsAreArray(&posts[y * width], width));
    }
    const std::vector<std::int32_t> last =
        posts_of(ground, {tile.x + width - 1, tile.y, 1, tile.height, tile.level});
    for (int y = 0; y < tile.height; ++y) ASSERT_EQ(last[y], posts[(y + 1) * width - 1]);
  }
}

TEST(Generation, BoundsHoldEveryPostAndNarrowWithTheBox) {
  Random random(7);
  for (const Recipe& recipe : {everything(), the_rest(), must(preset("alpine")),
                               must(preset("hills")), Recipe{.layers = {Noise{.octaves = 1}}}}) {
    const auto base = must(make_generated_base(recipe, 9, {}));
    const HeightRange everywhere = base->range(grown(PostBox{}, 1'000'000));
    double width = 0;
    for (int round = 0; round < 200; ++round) {
      const int side = random.whole(1, 40);
      const Window window{random.whole(-99999, 99999), random.whole(-99999, 99999), side, side,
                          round % 8};
      std::vector<std::int32_t> posts(window.size());
      must(base->read(window, posts));
      const HeightRange bounds = base->range(box_of(window));
      ASSERT_LE(std::max(bounds.low, everywhere.low), range_of(posts).low);
      ASSERT_GE(std::min(bounds.high, everywhere.high), range_of(posts).high);
      if (window.level == 0) width += (bounds.high - bounds.low) / 25.0;
    }
    // Noise that cannot be separated is bounded by its amplitude alone.
    if (recipe.height == the_rest().height) continue;
    EXPECT_LT(width, (everywhere.high - everywhere.low) / 3.0);
  }
}

TEST(Generation, EveryBasisIsSmoothAndFillsItsRangeWarpedOrNotAndFarFromTheOrigin) {
  for (int variant = 0; variant < 6; ++variant) {
    Noise noise{.wavelength = 40,
                .amplitude = 10,
                .octaves = 1,
                .basis = static_cast<Noise::Basis>(variant % 3)};
    if (variant >= 3) noise.warp = Warp{100, 15};
    const Snapshot ground = must(World::create({.recipe = Recipe{.layers = {noise}}})).snapshot();
    const Window window{40'000'000, -40'000'000, 400, 400};
    const std::vector<std::int32_t> posts = posts_of(ground, window);
    EXPECT_GT(range_of(posts).high, 6000) << variant;
    EXPECT_LT(range_of(posts).low, -6000) << variant;
    for (int i = 0; i + 401 < std::ssize(posts); ++i) {
      if (i % 400 == 399) continue;
      ASSERT_LT(std::max(std::abs(posts[i + 1] - posts[i]), std::abs(posts[i + 400] - posts[i])),
                2000)
          << variant;
    }
    EXPECT_EQ(posts_of(ground, {window.x + 37, window.y + 2, 1, 1})[0], posts[837]);
  }
}

TEST(Generation, TerracesHaveLevelTreadsAtMultiplesOfTheirStep) {
  const Noise hill{.wavelength = 300, .amplitude = 50, .octaves = 1};
  const auto posts = [](const Recipe& recipe) {
    return posts_of(must(World::create({.recipe = recipe})).snapshot(), {0, 0, 200, 200});
  };
  const std::vector<std::int32_t> before = posts({103, {hill}});
  const std::vector<std::int32_t> after = posts({103, {hill, Terraces{10, 0.6}}});
  for (std::size_t i = 0; i < before.size(); ++i) {
    const int tread = (before[i] + 5000) / 10'000 * 10'000;
    if (std::abs(before[i] - tread) < 2990) {
      ASSERT_EQ(after[i], tread);
    }
  }
}

TEST(Generation, AMaskKeepsALayerToItsBiome) {
  const Recipe recipe{.layers = {Noise{.wavelength = 20, .mask = Mask{.from = 0.5, .to = 0.6}}},
                      .biome = the_rest().biome};
  const Snapshot ground = must(World::create({.recipe = recipe})).snapshot();
  std::array<int, 2> raised{};
  for (int x = 0; x < 3000; x += 3) {
    raised[ground.context({1.0 * x, 5}).biome < 0.499 ? 0 : 1] +=
        ground.height({1.0 * x, 5}) != 0 ? 1 : 0;
  }
  EXPECT_EQ(raised[0], 0);
  EXPECT_GT(raised[1], 200);
}

TEST(Generation, GulliesMakeNoSteps) {
  const Snapshot ground =
      must(World::create({.recipe = preset("alpine"), .seed = 2, .spacing = 0.05})).snapshot();
  for (const std::int64_t y : {0, 150'000, 300'000}) {
    const std::vector<std::int32_t> row = posts_of(ground, {-200'000, y, 400'000, 1});
    // A crest changes the slope once. A step is a slope unlike those on both sides of it.
    const auto bend = [&](std::size_t x) { return row[x - 1] - 2 * row[x] + row[x + 1]; };
    for (std::size_t x = 1; x + 2 < row.size(); ++x) {
      const int up = std::min(bend(x), -bend(x + 1));
      const int down = std::min(-bend(x), bend(x + 1));
      ASSERT_LT(std::max(up, down), 200) << x;
    }
  }
}

TEST(Generation, ACurvePassesThroughItsPointsAndGoesOnStraight) {
  const auto mapped = [](double height) {
    return must(
        must(World::create({.recipe = Recipe{height, {Curve{{{0, 10}, {100, 30}, {200, 330}}}}}}))
            .snapshot()
            .height({}));
  };
  EXPECT_NEAR(mapped(-50), 0, 0.001);
  EXPECT_NEAR(mapped(100), 30, 0.001);
  EXPECT_NEAR(mapped(210), 360, 0.001);
  EXPECT_THAT(mapped(50), AllOf(testing::Gt(10), testing::Lt(30)));
}

TEST(Generation, SeedsGiveDifferentGround) {
  EXPECT_NE(posts_of(preset_world("hills", 1).snapshot(), {0, 0, 4, 4}),
            posts_of(preset_world("hills", 2).snapshot(), {0, 0, 4, 4}));
}

TEST(Recipes, BadOnesAreRefusedWithTheLayerAndTheKey) {
  const auto refused = [](const Layer& layer) {
    return refusal(World::create({.recipe = Recipe{0, {Noise{}, layer}}}));
  };
  EXPECT_EQ(refused(Noise{.octaves = 1000}),
            R"(layer 2: "octaves" is 1000; it must be from 1 to 24)");
  EXPECT_THAT(refused(Noise{.wavelength = NAN}), HasSubstr(R"("wavelength" is nan)"));
  EXPECT_THAT(refused(Gullies{.fade = {{5, 5}}}), HasSubstr("fade"));
  EXPECT_THAT(refused(Curve{{{5, 0}, {4, 1}}}), HasSubstr("point 2"));
  EXPECT_THAT(refusal(World::create({.recipe = preset("alpin")})),
              HasSubstr(R"(did you mean "alpine"?)"));
  EXPECT_THAT(refusal(World::create({.spacing = 0.001})), HasSubstr("spacing"));
}

}  // namespace
}  // namespace berm::test
