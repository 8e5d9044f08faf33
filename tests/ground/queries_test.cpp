#include <cmath>
#include <numbers>

#include "base/vectors.hpp"
#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

TEST(Queries, APlaneGivesItsHeightNormalAndSlope) {
  const auto plane = [](std::int64_t column, std::int64_t row) {
    return 50 + 1.5 * static_cast<double>(column) - 2 * static_cast<double>(row);
  };
  const Snapshot ground =
      sampled_world({.origin = {1000, -500}, .columns = 100, .rows = 100, .sample_spacing = 2},
                    plane)
          .snapshot();
  const Sample sample = must(ground.sample({1130.6, -371.2}));
  EXPECT_NEAR(sample.height, 50 + 0.75 * 130.6 - 128.8, 1e-9);
  EXPECT_LT(length(sample.normal - normalized({-0.75, 1, 1})), 1e-12);
  EXPECT_NEAR(sample.slope, std::atan(1.25) * 180 / std::numbers::pi, 1e-9);
}

TEST(Queries, CellsAreSplitFromSouthWestToNorthEast) {
  const auto ridge = [](std::int64_t column, std::int64_t row) {
    return column == row ? 4.0 : 0.0;
  };
  const Snapshot ground = sampled_world({.columns = 2, .rows = 2}, ridge).snapshot();
  EXPECT_EQ(ground.height({0.5, 0.5}), 4);
  EXPECT_EQ(ground.height({0.75, 0.25}), 2);
}

TEST(Queries, RaysAndMeshesAgreeWithThemToAMillimetreEvenTwentyThousandKilometresOut) {
  for (const TileKey key : {TileKey{-1, 0}, TileKey{312'500, -312'500}}) {
    World world = preset_world("alpine");
    const Area area{{key.x * 64.0, key.y * 64.0}, {key.x * 64.0 + 64, key.y * 64.0 + 64}};
    const double z = must(world.snapshot().height(centre(area)));
    must(world.apply(Corridor{
        .name = "line",
        .points = {{area.min.x, area.min.y, z - 6}, {area.max.x, area.max.y - 20, z + 6}}}));
    const Snapshot ground = world.snapshot();
    std::vector<Triangle> mesh;
    append_triangles(must(ground.mesh({key})), mesh);

    Random random(1);
    for (int i = 0; i < 200; ++i) {
      const Vec2 at = random.in(area);
      const Sample sample = must(ground.sample(at));
      const Ray steep{Vec3{at.x, at.y, sample.height} + Vec3{0.003, -0.002, 0.1},
                      {-0.003, 0.002, -0.1}};
      const Hit hit = must(ground.raycast(steep));
      EXPECT_LT(length(hit.position - Vec3{at.x, at.y, sample.height}), 1e-6);
      EXPECT_LT(length(hit.normal - sample.normal), 1e-9);
      EXPECT_NEAR(must(brute_force(mesh, {{at.x, at.y, 9000}})).position.z, sample.height, 0.0005);
    }
  }
}

TEST(Queries, BatchesGiveTheSameBitsAsSingleQueriesHoweverTheTilesAreResident) {
  Random random(2);
  std::vector<Vec2> points;
  points.reserve(3000);
  for (int i = 0; i < 3000; ++i) {
    points.push_back(
        random.in(i % 10 == 0 ? Area{{-9e3, -9e3}, {9e3, 9e3}} : Area{{-100, -100}, {100, 100}}));
  }
  points.push_back({NAN, 0});
  points.push_back({0, 6e7});
  const Snapshot roomy = preset_world("hills").snapshot();
  const Snapshot cramped =
      preset_world("hills", 1, {.executor = thread_pool(3), .memory = 0}).snapshot();
  for (const Snapshot& ground : {roomy, roomy, cramped}) {
    std::vector<double> heights(points.size());
    std::vector<std::optional<Sample>> samples(points.size());
    ground.heights(points, heights);
    ground.samples(points, samples);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::optional<double> single = roomy.height(points[i]);
      ASSERT_EQ(single.has_value(), i < 3000);
      ASSERT_EQ(std::isnan(heights[i]) ? std::nullopt : std::optional(heights[i]), single);
      ASSERT_EQ(samples[i].value_or(Sample{}).height, single.value_or(0));
    }
  }
}

TEST(Queries, EverySampleWithDataAnswersAtItsOwnPlaceAndCellsWithoutDoNot) {
  const auto patchy = [](std::int64_t column, std::int64_t row) {
    const double height = rough_height(column, row);
    return std::fmod(height, 1) < 0.3 ? NAN : height;
  };
  const Vec2 origin{21'530'000.0828, 6'782'000.9942};
  const Snapshot ground =
      sampled_world({.origin = origin, .columns = 65, .rows = 70, .sample_spacing = 0.3}, patchy)
          .snapshot();
  for (int row = 0; row < 70; ++row) {
    for (int column = 0; column < 65; ++column) {
      const std::optional<double> height = ground.height(origin + Vec2{column * 0.3, row * 0.3});
      ASSERT_EQ(height.has_value(), !std::isnan(patchy(column, row))) << column << ", " << row;
      if (height) {
        ASSERT_NEAR(*height, patchy(column, row), 1e-5);
      }
      const bool whole = column < 64 && row < 69 &&
                         !std::isnan(patchy(column, row) + patchy(column + 1, row) +
                                     patchy(column, row + 1) + patchy(column + 1, row + 1));
      ASSERT_EQ(ground.height(origin + Vec2{column * 0.3 + 0.1, row * 0.3 + 0.2}).has_value(),
                whole);
    }
  }
}

TEST(Windows, OnesThatCannotBeReadAreRefused) {
  const Snapshot ground = flat_world(0).snapshot();
  std::vector<std::int32_t> room(100);
  EXPECT_THAT(refusal(ground.read_heights({0, 0, 11, 10}, room)), HasSubstr("room for 100"));
  EXPECT_THAT(refusal(ground.read_heights({0, 0, -1, 10}, room)), HasSubstr("negative"));
  EXPECT_THAT(refusal(ground.read_heights({0, 0, 1, 1, 64}, room)), HasSubstr("level"));
  EXPECT_THAT(refusal(ground.read_heights({INT64_MAX, 0, 1, 1}, room)),
              HasSubstr("beyond the limits"));
  EXPECT_THAT(refusal(ground.load({{0, 0}, {1e6, 1e6}})), HasSubstr("Host::memory"));
}

}  // namespace
}  // namespace berm::test
