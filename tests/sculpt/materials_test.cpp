#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

const Brush spot = hard({64, 0}, 6);

PaintMix paint_at(const World& world, Vec2 at) { return must(world.snapshot().sample(at)).paint; }

TEST(Painting, ReplacesItsShareOfTheOtherLayersAndBlendsBetweenPosts) {
  World world = flat_world(0);
  must(world.apply(Paint{spot, "rock", 0.4}));
  EXPECT_EQ(paint_at(world, {64, 0}), (PaintMix{{0, 2}, {153, 102}}));
  must(world.apply(Paint{spot, "sand"}));
  EXPECT_EQ(paint_at(world, {64, 6}), (PaintMix{{3}, {255}}));
  EXPECT_EQ(paint_at(world, {64, 6.2}), (PaintMix{{3, 0}, {204, 51}}));
  EXPECT_EQ(paint_at(world, {64, 7}), PaintMix{});
  must(world.apply(Paint{spot, "grass"}));
  EXPECT_EQ(world.hash(), flat_world(0).hash());
}

TEST(Painting, APostKeepsItsFourStrongestLayersAndTheySumTo255) {
  World world = flat_world(0);
  must(world.apply(AddPaintLayer{"moss"}));
  Random random(21);
  for (int i = 0; i < 40; ++i) {
    const Brush brush{{random.in({{0, 0}, {20, 20}})}, 15, 0.2};
    must(world.apply(
        Paint{brush, world.snapshot().paint_layers()[i % 6], random.between(0.05, 0.6)}));
  }
  std::vector<PaintMix> paint(400);
  must(world.snapshot().read_paint({0, 0, 20, 20}, paint));
  for (const PaintMix& mix : paint) {
    ASSERT_EQ(std::accumulate(mix.weights.begin(), mix.weights.end(), 0), 255);
    ASSERT_TRUE(std::ranges::is_sorted(mix.weights, std::greater()));
  }
  EXPECT_GT(paint[210].weights[3], 0);
  EXPECT_EQ(must(world.snapshot().mesh({})).paint.at(10 * 65 + 10), paint[210]);
  EXPECT_TRUE(must(world.snapshot().mesh({{5, 5}})).paint.empty());
}

TEST(Painting, ASoftBrushGetsThereInTheEndEvenOverFourOtherLayers) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{Paint{spot, "dirt", 0.5}, Paint{spot, "rock", 0.33},
                                     Paint{spot, "sand", 0.25}}));
  must(world.apply(std::vector<Edit>(400, Paint{spot, "snow", 0.01})));
  EXPECT_EQ(paint_at(world, {64, 0}), (PaintMix{{4}, {255}}));
}

TEST(Painting, ThereMayBe255Layers) {
  World world = flat_world(0);
  for (int i = 5; i < 255; ++i) must(world.apply(AddPaintLayer{std::to_string(i)}));
  EXPECT_THAT(refusal(world.apply(AddPaintLayer{"more"})), HasSubstr("limit"));
  must(world.apply(Paint{spot, "254"}));
  EXPECT_EQ(paint_at(world, {64, 0}), (PaintMix{{254}, {255}}));
}

TEST(Holes, QueriesRaysAndMeshesHaveTheSameOnesAndKeepTheClass) {
  World world = flat_world(10);
  must(world.apply(std::vector<Edit>{Classify{spot, GroundClass::gravel}, Hole{hard({64, 0}, 2)}}));
  const Snapshot ground = world.snapshot();
  std::vector<Triangle> mesh;
  for (const TileKey key : {TileKey{0, 0}, {1, 0}, {0, -1}, {1, -1}})
    append_triangles(must(ground.mesh({key})), mesh);
  EXPECT_EQ(mesh.size(), 2 * (4 * 64 * 64 - 12));
  for (int i = 0; i < 64; ++i) {
    const Vec2 at{60.5 + i % 8, std::floor(i / 8.0) - 3.5};
    const bool open = std::hypot(at.x - 64, at.y) <= 2;
    const Sample sample = must(ground.sample(at));
    EXPECT_EQ(std::tuple(sample.hole, sample.height, sample.ground_class),
              std::tuple(open, 10, GroundClass::gravel));
    const Ray ray{{at.x - 3, at.y + 0.1, 13}, {1, 0, -1}};
    EXPECT_NE(ground.raycast(ray).has_value(), open);
    EXPECT_NE(brute_force(mesh, ray).has_value(), open);
  }
  must(world.apply(std::vector<Edit>{Classify{spot, GroundClass::soil}, Hole{spot, false}}));
  EXPECT_EQ(world.hash(), flat_world(10).hash());
}

TEST(HostImport, ReplacesTheGroundSculptedOrNotAndFillsVoids) {
  World world = sampled_world({.columns = 80, .rows = 80},
                              [](std::int64_t x, std::int64_t /*y*/) { return x == 63 ? NAN : 5; });
  must(world.apply(Raise{hard({62, 10}, 9), 3}));
  const PaintMix untidy{{4, 1, 4, 0}, {50, 100, 105, 0}};
  must(world.apply(HostImport{
      {{62, 10, 3, 1}, {0, 70'000, no_data}, {untidy, {}, {}}, {GroundClass::ice, {}, {}}}}));
  const Snapshot ground = world.snapshot();
  EXPECT_THAT(posts_of(ground, {61, 10, 4, 1}), testing::ElementsAre(8000, 0, 70'000, 8000));
  EXPECT_EQ(paint_at(world, {62, 10}), (PaintMix{{4, 1}, {155, 100}}));
  GroundClass ground_class{};
  must(ground.read_classes({62, 10, 1, 1}, std::span(&ground_class, 1)));
  EXPECT_EQ(ground_class, GroundClass::ice);
}

TEST(HostImport, BadArraysAreRefused) {
  World world = flat_world(0);
  const Window two{0, 0, 2, 1};
  const std::vector<std::pair<Arrays, const char*>> cases{
      {{two, {1, 2, 3}}, "has 3 values"},
      {{two, {1, 2'000'000'000}}, "index 1"},
      {{two, {}, {{}, {{1}, {9}}}}, "sum to 9"},
      {{two, {}, {{}, {{9}, {255}}}}, "layer 9"},
      {{{0, 0, 2, 1, 3}}, "level 3"},
      {{{0, 0, 100'000, 100'000}}, "posts"},
      {{{60'000'000, 0, 1, 1}}, "x of the window"}};
  for (const auto& [arrays, cause] : cases)
    EXPECT_THAT(refusal(world.apply(HostImport{arrays})), HasSubstr(cause));
  EXPECT_THAT(refusal(world.apply(Extension{"snow", {two}, {5, -5}})),
              HasSubstr("cover_mm has -5"));
}

TEST(Extensions, TheirCoversAddUpToTheTopAndLeaveTheGroundAlone) {
  World world = flat_world(10);
  const Arrays patch{{0, 0, 10, 10}};
  must(world.apply(Extension{"snow", patch, std::vector(100, 400)}));
  must(world.apply(Extension{"leaves", patch, std::vector(100, 50)}));
  const Snapshot top = world.snapshot().surface(Surface::top);
  EXPECT_EQ(top.height({5, 5}), 10.45);
  EXPECT_EQ(world.snapshot().height({5, 5}), 10);
  EXPECT_NEAR(must(top.raycast({{-500, 5, 10.225}, {1, 0, 0}})).position.x, -0.5, 1e-6);
  std::vector<std::int32_t> depths(2);
  must(top.read_cover("snow", {9, 0, 2, 1}, depths));
  EXPECT_THAT(depths, testing::ElementsAre(400, 0));
}

}  // namespace
}  // namespace berm::test
