#include "base/vectors.hpp"
#include "generate/spot_rows.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

/// Rises eastward at 45 degrees from x = 50.
World ramp_with(const Recipe& recipe, double spacing = 1) {
  return sampled_world({.columns = 200, .rows = 70, .spacing = spacing, .recipe = recipe},
                       [](std::int64_t x, std::int64_t y) {
                         return y > 66 ? NAN
                                       : static_cast<double>(std::max<std::int64_t>(0, x - 50));
                       });
}

const Recipe ruled{
    .rules = {{.paint = "scree", .ground_class = GroundClass::gravel, .slope = {{.from = 40}}},
              {.paint = "snow",
               .ground_class = GroundClass::ice,
               .height = {{.from = 100, .edge = 20}}}}};

TEST(Rules, PaintAndClassifyByHeightAndSlopeEachOverThoseBefore) {
  const Snapshot ground = ramp_with(ruled).snapshot();
  ASSERT_EQ(ground.paint_layers().at(5), "scree");
  const auto at = [&](double x) {
    const Sample sample = must(ground.sample({x, 30}));
    return std::pair(sample.paint, sample.ground_class);
  };
  EXPECT_EQ(at(20), std::pair(PaintMix{}, GroundClass::soil));
  EXPECT_EQ(at(64), std::pair(PaintMix{{5}}, GroundClass::gravel));
  EXPECT_EQ(at(146), std::pair(PaintMix{{4, 5}, {204, 51}}, GroundClass::ice));
  EXPECT_EQ(at(170), std::pair(PaintMix{{4}}, GroundClass::ice));
  EXPECT_EQ(must(ground.mesh({{0, 0, 1}})).paint.at(40), PaintMix{{5}});
}

TEST(Rules, GiveARowJustWhatTheyGiveEachSpot) {
  Random random(3);
  const auto band = [&](double low, double high) -> std::optional<Band> {
    if (random.whole(0, 2) == 0) return std::nullopt;
    const double from = random.between(low, high);
    return Band{from, random.between(from, high), random.whole(0, 1) * (high - low) / 4};
  };
  int on_edges = 0;
  for (int round = 0; round < 300; ++round) {
    const Habitat habitat =
        Habitat::of(Rule{.height = band(0, 100), .slope = band(0, 80), .biome = band(0, 1)});
    SpotRow row{random.whole(1, max_block)};
    for (int x = 0; x < row.count; ++x) {
      row.values[0][x] = x % 9 == 8 ? NAN : random.between(0, 100);
      row.values[1][x] = random.between(0, 3);
      row.values[2][x] = random.between(0, 1);
    }
    RowValues strengths{};
    find_strengths(habitat, row, strengths);
    for (int x = 0; x < row.count; ++x) {
      const double plain =
          habitat.strength_at({row.values[0][x], row.values[1][x], {.biome = row.values[2][x]}});
      ASSERT_EQ(strengths[x], x % 9 == 8 ? 0 : plain);
      on_edges += strengths[x] > 0 && strengths[x] < 1 ? 1 : 0;
    }
  }
  EXPECT_GT(on_edges, 500);
}

TEST(Rules, SeeTheWholeSlopeAtTheRimOfTheData) {
  PaintMix paint;
  must(ramp_with({.rules = {ruled.rules[0]}}).snapshot().read_paint({199, 30, 1, 1}, {&paint, 1}));
  EXPECT_EQ(paint, PaintMix{{5}});
}

TEST(Rules, EditsGoOverThemEvenBackToGrassAndSoilAndAreSaved) {
  World world = ramp_with(ruled);
  const Hash untouched = world.hash();
  must(world.apply(Paint{hard({80, 30}, 3), "scree"}));
  EXPECT_EQ(world.hash(), untouched);
  must(world.apply(std::vector<Edit>{Paint{hard({80, 30}, 3), "grass"},
                                     Classify{hard({80, 30}, 3), GroundClass::soil},
                                     Hole{hard({90, 30}, 2)}}));
  const Scratch folder;
  must(world.save_as(folder / "w.berm"));
  const Snapshot ground = must(World::open(folder / "w.berm")).snapshot();
  EXPECT_EQ(ground.hash(), world.hash());
  EXPECT_EQ(must(ground.sample({80, 30})).paint, PaintMix{});
  EXPECT_EQ(must(ground.sample({80, 30})).ground_class, GroundClass::soil);
  EXPECT_EQ(must(ground.sample({90, 30})).paint, PaintMix{{5}});
  EXPECT_EQ(must(ground.sample({90, 30})).ground_class, GroundClass::gravel);
}

TEST(Detail, IsAddedToImportedGroundWithinItsBoundsAndLeavesVoidsAlone) {
  const Recipe detail{.layers = {Noise{.wavelength = 5, .amplitude = 0.4, .octaves = 2}}};
  const Window window{0, 0, 400, 140};
  const std::vector<std::int32_t> plain = posts_of(ramp_with({}, 0.5).snapshot(), window);
  const std::vector<std::int32_t> noise =
      posts_of(must(World::create({.recipe = detail, .spacing = 0.5})).snapshot(), window);
  const Snapshot ground = ramp_with(detail, 0.5).snapshot();
  const std::vector<std::int32_t> both = posts_of(ground, window);
  for (std::size_t i = 0; i < both.size(); ++i)
    ASSERT_EQ(both[i], plain[i] == no_data ? no_data : plain[i] + noise[i]);
  EXPECT_NEAR(must(ground.raycast({{20.2, 20.2, 9}})).position.z, must(ground.height({20.2, 20.2})),
              1e-6);
}

TEST(Slopes, AreMeasuredOverARadiusAndBendARotationWithoutTurningIt) {
  const Snapshot ground = ramp_with({}).snapshot();
  EXPECT_EQ(steepest_slope(ground, {45, 30}, 4), 0);
  EXPECT_NEAR(must(steepest_slope(ground, {45, 30}, 10)), 26.565051, 1e-6);
  EXPECT_FALSE(steepest_slope(ground, {45, 64}, 10));
  const Rotation heading{0, 0, std::sin(0.4), std::cos(0.4)};
  for (const double share : {0.0, 0.5, 1.0}) {
    const auto [x, y, z, w] = must(bent_to_slope(ground, {100, 30}, 5, heading, share));
    const Vec3 up{2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
    EXPECT_LT(length(up - Vec3{-std::sin(share * std::atan(1)), 0, std::cos(share * std::atan(1))}),
              1e-9);
    EXPECT_NEAR(std::atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z)), 0.8, 1e-9);
  }
}

}  // namespace
}  // namespace berm::test
