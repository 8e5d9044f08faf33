#include <cmath>
#include <map>
#include <numbers>

#include <hwy/targets.h>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr int half_side = 200;
constexpr Window about_zero{-half_side, -half_side, 2 * half_side, 2 * half_side};

World hill_world(double radius, const Host& host = {}) {
  World world = must(World::create({.recipe = Recipe{.height = 100}}, host));
  must(world.apply(Raise{{{{0, 0}}, radius, 0}, radius / 2}));
  return world;
}

/// How far an edit moves each post about zero, in metres.
struct Moves {
  Moves(const World& world, const Erode& erode) : after(must(world.snapshot().with(erode))) {
    const std::vector<std::int32_t> was = posts_of(world.snapshot(), about_zero);
    const std::vector<std::int32_t> now = posts_of(after, about_zero);
    for (std::size_t post = 0; post < was.size(); ++post) {
      rises.push_back((now[post] - was[post]) / 1000.0);
      (rises.back() > 0 ? laid : worn) += std::abs(rises.back());
    }
  }

  double at(int x, int y) const {
    return rises.at((y + half_side) * 2 * half_side + x + half_side);
  }

  Snapshot after;
  std::vector<double> rises;
  double worn = 0;
  double laid = 0;
};

TEST(Erosion, KeepsTheVolumeOfAHillOnAPlainAndLosesOnlyWhatLeavesASlope) {
  const Moves kept(hill_world(50), {.brush = {{{0, 0}}, 195, 0.9}, .size = 20});
  EXPECT_GT(kept.worn, 2000);
  EXPECT_NEAR(kept.laid, kept.worn, kept.worn / 500);
  for (int seed = 0; seed < 3; ++seed) {
    const Moves slope(preset_world("alpine", seed), {.brush = {{{0, 0}}, 90}});
    EXPECT_GT(slope.laid, 0);
    EXPECT_LE(slope.laid, slope.worn * 1.001);
  }
}

TEST(Erosion, CutsBranchingChannelsOnASlopeAndLaysFansAtItsFoot) {
  const Moves moves(hill_world(120), {.brush = {{{0, 0}}, 195, 0.85}});
  const auto ring = [&](double radius) {
    std::vector<double> rises;
    for (int step = 0; step < 6 * radius; ++step) {
      const double angle = step * std::numbers::pi / 3 / radius;
      rises.push_back(moves.at(static_cast<int>(std::lround(radius * std::cos(angle))),
                               static_cast<int>(std::lround(radius * std::sin(angle)))));
    }
    return rises;
  };
  const std::vector<double> slope = ring(50);
  EXPECT_GT(std::ranges::max(slope) - std::ranges::min(slope), 4) << "channels lie between ribs";
  EXPECT_LT(std::ranges::min(slope), -4);
  EXPECT_GT(std::ranges::min(ring(125)), 0);

  // Water that is let go all round the top joins up on its way down.
  std::vector<double> arrivals;
  for (int drop = 0; drop < 120; ++drop) {
    Vec2 at =
        Vec2{std::cos(drop * std::numbers::pi / 60), std::sin(drop * std::numbers::pi / 60)} * 25;
    for (int step = 0; step < 600 && length(at) < 70; ++step)
      at = at + unit(plan(must(moves.after.sample(at)).normal) + unit(at) * 0.15) * 0.3;
    arrivals.push_back(std::atan2(at.y, at.x) * 70);
  }
  std::ranges::sort(arrivals);
  const auto joined =
      std::ranges::unique(arrivals, [](double one, double other) { return other - one < 2; });
  EXPECT_GT(joined.size(), 80);
}

TEST(Erosion, FavoursNoBearingOfTheGrid) {
  // A round hill is the same every way, so its channels should be as deep and as sharp along the
  // axes as between them.
  std::array<double, 3> sharpness{};
  std::array<double, 3> posts{};
  const World world = hill_world(150);
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Moves moves(world, {.brush = {{{0, 0}}, 195, 0.85}, .seed = seed});
    for (int post = 0; post < 240 * 240; ++post) {
      const int x = post % 240 - 120;
      const int y = post / 240 - 120;
      if (std::hypot(x, y) < 30 || std::hypot(x, y) > 120) continue;
      // By the bearing of the change's own slope: from along an axis to along a diagonal.
      const Vec2 slope{std::abs(moves.at(x + 2, y) - moves.at(x - 2, y)),
                       std::abs(moves.at(x, y + 2) - moves.at(x, y - 2))};
      const auto sector =
          std::min<std::size_t>(2, static_cast<std::size_t>(std::atan2(std::min(slope.x, slope.y),
                                                                       std::max(slope.x, slope.y)) *
                                                            12 / std::numbers::pi));
      sharpness[sector] += length(slope);
      posts[sector] += 1;
    }
  }
  EXPECT_LT(std::ranges::max(posts) / std::ranges::min(posts), 1.2);
  EXPECT_LT(std::ranges::max(sharpness) / std::ranges::min(sharpness), 1.3);
}

TEST(Erosion, FadesOutAtTheRimOfABrushOrAnArea) {
  const World world = preset_world("alpine");
  const Moves round(world, {.brush = {{{0, 0}}, 100}});
  const Moves square(world, {.area = Area{{-100, -100}, {100, 100}}});
  for (int post = 0; post < 300 * 300; ++post) {
    const int x = post % 300 - 150;
    const int y = post / 300 - 150;
    for (const auto& [moves, out] : {std::pair(&round, std::hypot(x, y) - 100),
                                     {&square, std::max(std::abs(x), std::abs(y)) - 100.0}}) {
      if (out < -2) continue;
      ASSERT_LE(std::abs(moves->at(x, y)), out < 0 ? 0.05 : 0) << x << ", " << y;
    }
  }
  EXPECT_GT(std::min(round.worn, square.worn), 2000);
}

TEST(Erosion, SlumpsWhatIsTooSteepAndPaintsWhatItWoreAndLaid) {
  World world = flat_world(0);
  must(world.apply(Raise{hard({0, 0}, 30), 12}));
  const auto steepest = [&](double slump) {
    const Moves moves(world, {.brush = hard({0, 0}, 90), .strength = 2, .slump = slump});
    double most = 0;
    for (int east = 0; east < 80; ++east)
      most = std::max(most, must(moves.after.sample({east + 0.3, 0.6})).slope);
    return most;
  };
  EXPECT_LT(steepest(25), 35);
  EXPECT_GT(steepest(90), steepest(25) + 10);

  const Moves moves(hill_world(100),
                    {.brush = {{{0, 0}}, 190, 0.8}, .worn = "rock", .deposited = "sand"});
  std::vector<PaintMix> paint(about_zero.size());
  must(moves.after.read_paint(about_zero, paint));
  std::map<std::string, int> counts;
  for (std::size_t post = 0; post < paint.size(); ++post) {
    const std::string& layer = moves.after.paint_layers()[paint[post].layers[0]];
    ++counts[layer];
    ASSERT_TRUE(layer == "grass" || (layer == "rock") == (moves.rises[post] < 0));
  }
  EXPECT_GT(std::min(counts["rock"], counts["sand"]), 500);
}

TEST(Erosion, HasTheSameBitsWithAnyThreadsAndInstructionsAndIsUndoneExactly) {
  for (int threads = 1; const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    World world = hill_world(100, {.executor = thread_pool(threads++)});
    const Hash before = world.hash();
    must(world.apply(Erode{.brush = {{{-40, 0}, {50, 9}}, 121}, .strength = 0.5, .worn = "rock"}));
    EXPECT_EQ(world.hash().hex(), "598e282b24d6ef3ef9f68594f5827256") << hwy::TargetName(target);
    must(world.undo());
    EXPECT_EQ(world.hash(), before);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Erosion, LeavesVoidsAloneAndRefusesWhatIsUnsoundOrTooLarge) {
  World world =
      sampled_world({.columns = 120, .rows = 90}, [](std::int64_t column, std::int64_t row) {
        return std::abs(column - 60) + std::abs(row - 40) < 9 ? NAN : rough_height(column, row);
      });
  const std::vector<std::int32_t> before = posts_of(world.snapshot(), {-5, -5, 130, 100});
  must(world.apply(Erode{.brush = hard({60, 40}, 300)}));
  const std::vector<std::int32_t> after = posts_of(world.snapshot(), {-5, -5, 130, 100});
  EXPECT_NE(after, before);
  for (std::size_t post = 0; post < after.size(); ++post)
    ASSERT_LT(std::abs(std::int64_t{after[post]} - before[post]), 12'000);

  World endless = flat_world(0);
  const Brush brush = hard({}, 50);
  EXPECT_FALSE(must(endless.apply(Erode{brush})).changed);
  EXPECT_THAT(refusal(endless.apply(Erode{.area = Area{{0, 0}, {9000, 9000}}})),
              HasSubstr("limit"));
  EXPECT_THAT(refusal(endless.apply(Erode{.brush = brush, .strength = NAN})),
              HasSubstr("strength"));
  EXPECT_THAT(refusal(endless.apply(Erode{.brush = brush, .worn = "rok"})), HasSubstr("rock"));
  EXPECT_THAT(
      refusal(endless.apply(Erode{brush}, {.progress = [](double done) { return done < 0.3; }})),
      HasSubstr("cancelled"));
}

}  // namespace
}  // namespace berm::test
