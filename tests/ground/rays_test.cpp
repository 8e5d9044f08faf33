#include "ground/rays.hpp"

#include <cmath>

#include "base/vectors.hpp"
#include "ground/queries.hpp"
#include "mesh/tile_mesh.hpp"
#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

TEST(Rays, MatchBruteForceFromAboveBelowAndOutsideTheData) {
  const auto with_void = [](std::int64_t column, std::int64_t row) {
    return std::abs(column - 60) < 12 && std::abs(row - 50) < 20 ? NAN : rough_height(column, row);
  };
  const Snapshot ground =
      sampled_world({.origin = {2e7, -300}, .columns = 135, .rows = 80, .sample_spacing = 2.5},
                    with_void)
          .snapshot();
  const std::vector<Triangle> triangles = triangles_of(ground, {0, 0, 135, 80});
  Random random(3);
  int hits = 0;
  for (int i = 0; i < 2400; ++i) {
    const Vec2 from = random.in(grown(must(ground.bounds()), 40));
    Ray ray{{from.x, from.y, random.between(50, 160)},
            {random.between(-1, 1), random.between(-1, 1), random.between(-0.4, 0.4)},
            random.between(10, 500)};
    if (i % 5 == 1) ray.direction.x = 0;
    if (i % 5 == 2) ray.direction.y = 0;
    if (i % 5 == 3) ray.direction.z = 0;
    if (i % 50 == 4) ray.direction = {0, 0, ray.direction.z};
    const std::optional<Hit> expected = brute_force(triangles, ray);
    const std::optional<Hit> hit = ground.raycast(ray);
    ASSERT_EQ(hit.has_value(), expected.has_value()) << "ray " << i;
    if (!hit || !expected) continue;
    ++hits;
    EXPECT_NEAR(hit->distance, expected->distance, 1e-5) << "ray " << i;
    EXPECT_LT(length(hit->position - expected->position), 1e-5) << "ray " << i;
    EXPECT_LT(length(hit->normal - expected->normal), 1e-6) << "ray " << i;
  }
  EXPECT_GT(hits, 300);
  must(ground.status());
}

TEST(Rays, NoneSlipsThroughAPostAnEdgeOrATileCorner) {
  const Snapshot ground = preset_world("hills").snapshot();
  for (const Vec2 at :
       {Vec2{0, 0}, Vec2{64, -128}, Vec2{16, 4}, Vec2{7, 9}, Vec2{7.5, 9.5}, Vec2{-64, 0.25}}) {
    const Vec3 target{at.x, at.y, must(ground.height(at))};
    for (int way = 0; way < 18; ++way) {
      const Vec3 direction{way % 3 - 1.0, std::floor(way % 9 / 3.0) - 1, way < 9 ? -5.0 : 5.0};
      EXPECT_LT(
          length(must(ground.raycast({target - direction * 20, direction})).position - target),
          1e-6)
          << at.x << ", way " << way;
    }
  }
}

TEST(Rays, LongOnesOverEndlessGroundStopWhereHeightQueriesSayTheyShould) {
  const Snapshot ground = preset_world("alpine").snapshot();
  Random random(4);
  for (int i = 0; i < 12; ++i) {
    const Vec2 from = random.in({{-1e5, -1e5}, {1e5, 1e5}});
    const Ray ray{{from.x, from.y, 6000},
                  normalized({random.between(-1, 1), random.between(-1, 1), -0.2})};
    const Hit hit = must(ground.raycast(ray));
    EXPECT_NEAR(hit.position.z, must(ground.height(plan(hit.position))), 1e-6);
    for (int step = 1; step * 9 < hit.distance; ++step) {
      const Vec3 before = ray.origin + ray.direction * (hit.distance - step * 9);
      ASSERT_GT(before.z, must(ground.height(plan(before))));
    }
  }
}

TEST(Rays, AreAHundredKilometresLongUnlessToldOtherwise) {
  const Snapshot ground = flat_world(0).snapshot();
  EXPECT_NEAR(must(ground.raycast({{0, 0, 9.9}, {1e4, 0, -1}})).position.x, 99e3, 1e-3);
  EXPECT_FALSE(ground.raycast({{0, 0, 10.1}, {1e4, 0, -1}}));
  EXPECT_NEAR(must(ground.raycast({{0, 0, 1000}, {1e4, 0, -1}, HUGE_VAL})).position.x, 1e7, 1e-3);
}

TEST(Rays, OnesThatMakeNoSenseMeetNothing) {
  const Snapshot ground = flat_world(0).snapshot();
  for (const Ray& ray :
       {Ray{{0, 0, 1}, {0, 0, 0}}, Ray{{NAN, 0, 1}}, Ray{{0, 0, NAN}}, Ray{{0, 0, 1}, {NAN, 0, -1}},
        Ray{{0, 0, 1}, {HUGE_VAL, 0, -1}}, Ray{{0, 0, 1}, {1, 0, -1}, NAN},
        Ray{{0, 0, 1}, {1, 0, -1}, -1}, Ray{{0, 0, 1}, {1, 0, 0}, HUGE_VAL}}) {
    EXPECT_FALSE(ground.raycast(ray));
  }
  EXPECT_TRUE(ground.raycast({{0, 0, 1}, {1e-300, 0, -1e-300}}));
  EXPECT_TRUE(ground.raycast({{0, 0, 1}, {1e300, 0, -1e300}}));
}

TEST(SightLines, AreBlockedByAnEmbankmentButNotByTheGroundTheyStandOn) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "bank", .points = {{0, -100, 5}, {0, 100, 5}}}));
  const Snapshot ground = world.snapshot();
  EXPECT_FALSE(ground.visible({-80, 3, 4.9}, {80, -7, 4.9}));
  EXPECT_TRUE(ground.visible({-80, 3, 5.1}, {80, -7, 5.1}));
  EXPECT_TRUE(ground.visible({-80, 3, 0}, {-4, 0, 5}));
}

/// Level ground at zero, with a hole in cell (10, 10), that counts the windows read from it.
class Pierced final : public SurfaceSource {
 public:
  Result<void> read(const Window& window, std::span<std::int32_t> heights,
                    Cells* cells) const override {
    ++reads;
    std::ranges::fill(heights, 0);
    const std::int64_t x = 10 - window.x;
    const std::int64_t y = 10 - window.y;
    if (cells == nullptr || std::min(x, y) < 0 || x >= window.width - 1 || y >= window.height - 1)
      return {};
    cells->resize(window.size());
    (*cells)[y * (window.width - 1) + x].bits = CellState::hole_bit;
    return {};
  }
  Result<void> read_paint(const Window& /*window*/,
                          std::vector<PaintMix>& /*paint*/) const override {
    return {};
  }
  HeightRange range(const PostBox& /*box*/) const override { return {0, 0}; }
  Hash cache_key(TileKey key) const override { return hash_of(std::as_bytes(std::span(&key, 1))); }

  mutable int reads = 0;
};

TEST(SightLines, AgreeWithRaysOverResidentGroundWithHoles) {
  World world = preset_world("alpine");
  must(world.apply(Hole{hard({200, 200}, 90)}));
  const Snapshot ground = world.snapshot();
  const Area area{{0, 0}, {512, 512}};
  must(ground.load(area));
  Random random(5);
  const auto near_ground = [&] {
    const Vec2 at = random.in(area);
    return Vec3{at.x, at.y, must(ground.height(at)) + random.between(-40, 60)};
  };
  int clear = 0;
  for (int line = 0; line < 5000; ++line) {
    const Vec3 from = near_ground();
    const Vec3 to = near_ground();
    ASSERT_EQ(ground.visible(from, to), !ground.raycast({from, to - from, length(to - from)}))
        << line;
    clear += ground.visible(from, to) ? 1 : 0;
  }
  EXPECT_THAT(clear, AllOf(testing::Gt(500), testing::Lt(4500)));
}

TEST(Locating, GivesTheSameCellWithAndWithoutVectorTypes) {
  const Pierced source;
  TileCache cache(0);
  const auto surface =
      std::make_unique<ResidentSurface>(Grid{.origin = {0.25, -7}, .spacing = 0.3}, source, cache);
  Random random(5);
  for (int round = 0; round < 3000; ++round) {
    const double reach = round % 2 == 0 ? 2 : limits::coordinate;
    Vec2 point = random.in({{-reach, -reach}, {reach, reach}});
    if (round % 3 == 0) point = {0.25 + 0.3 * random.whole(-9, 9), -7};
    const Location fast = locate(*surface, point);
    const Location plain = locate_by_axis(*surface, point);
    ASSERT_EQ(std::tie(fast.cell.x, fast.cell.y, fast.x, fast.y),
              std::tie(plain.cell.x, plain.cell.y, plain.x, plain.y));
  }
}

TEST(Rays, PassThroughAHoleAsMeshesDo) {
  const Pierced source;
  TileCache cache(0);
  const auto surface = std::make_unique<ResidentSurface>(Grid{}, source, cache);
  std::vector<Triangle> mesh;
  append_triangles(must(mesh_tile(source, {}, *must(TilePosts::read(source, {})), {}, {})), mesh);
  for (const double x : {9.9, 10.1, 10.9, 11.1}) {
    for (const Ray& ray : {Ray{{x, 10.5, 5}}, Ray{{x, 5.5, 5}, {0, 1, -1}}}) {
      EXPECT_EQ(must(cast_ray(*surface, ray)).has_value(), x < 10 || x > 11);
      EXPECT_EQ(brute_force(mesh, ray).has_value(), x < 10 || x > 11);
    }
  }
}

TEST(Rays, BuildOnlyTheTilesThatTheyMightHit) {
  const Pierced source;
  TileCache cache(0);
  const auto surface = std::make_unique<ResidentSurface>(Grid{}, source, cache);
  EXPECT_TRUE(must(cast_ray(*surface, {{30, 30, 500}, {100, 37, -1}})));
  EXPECT_EQ(source.reads, 1);
}

}  // namespace
}  // namespace berm::test
