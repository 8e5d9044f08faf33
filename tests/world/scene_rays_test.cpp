#include "base/vectors.hpp"
#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

using Material = Structure::Material;

/// A road at 10 m that runs through a hill, and then over a pit.
World road_world(Vec2 at, double spacing = 1) {
  World world = flat_world(10, spacing);
  must(world.apply(std::vector<Edit>{
      Raise{hard(at + Vec2{100, 0}, 40), 30}, Raise{hard(at + Vec2{250, 0}, 40), -20},
      Corridor{.name = "road",
               .points = {{at.x, at.y, 10}, {at.x + 330, at.y, 10}},
               .spans = {{Span::Kind::tunnel, 60, 140}, {Span::Kind::bridge, 210, 290}},
               .running = Corridor::Running::road}}));
  return world;
}

Corridor curved_track() {
  return {.name = "track",
          .points = {{20, -90, 19}, {200, 20, 22}, {260, 120, 24}},
          .reach = 3,
          .curve_radius = 90};
}

void append_structures(const Snapshot& ground, const Area& area, std::vector<Triangle>& triangles) {
  for (const Structure& part : must(ground.structures(area))) {
    append_triangles({.origin = part.origin, .positions = part.positions, .indices = part.indices},
                     triangles);
  }
}

TEST(SceneRays, MeetTheRoadInATunnelItsLiningADeckAndOtherwiseTheGround) {
  for (const Vec2 at : {Vec2{}, Vec2{2e7, -2e7}}) {
    const Snapshot ground = road_world(at).snapshot();
    const auto cast = [&](Vec3 from, Vec3 way) {
      return must(ground.raycast_scene({Vec3{at.x, at.y, 0} + from, way}));
    };
    // Each of these is on the border of two of the squares that structures are built in.
    const SceneHit floor = cast({128, 1, 12}, {0, 0, -1});
    EXPECT_NEAR(floor.distance, 2 - 0.08, 1e-4);
    EXPECT_EQ(std::tuple(floor.feature, floor.material, floor.normal),
              std::tuple("road", Material::asphalt, Vec3{0, 0, 1}));
    EXPECT_EQ(cast({128, 0, 12}, {0, 0, 1}).material, Material::lining);
    const SceneHit girder = cast({256, 0, 0}, {0, 0, 1});
    EXPECT_EQ(girder.material, Material::concrete);
    EXPECT_NEAR(girder.position.z, 10 - 2.1, 1e-4);
    const SceneHit hill = cast({100, 0, 99}, {0, 0, -1});
    EXPECT_EQ(std::tuple(hill.feature, hill.material, hill.position.z),
              std::tuple("", std::nullopt, 40));
    EXPECT_FALSE(ground.raycast_scene({{at.x - 9, at.y, 12}, {1, 0, 0}, HUGE_VAL}))
        << "the way through is clear";
    EXPECT_FALSE(ground.raycast_scene({{at.x + 128, at.y, 12}, {0, 0, -1}, 1.5}));
    EXPECT_FALSE(ground.raycast_scene({{NAN, 0, 12}}));
  }
}

TEST(SceneRays, AgreeWithATestOfEveryTriangle) {
  for (const double spacing : {0.5, 5.0}) {
    World world = road_world({}, spacing);
    must(world.apply(curved_track()));
    const Snapshot ground = world.snapshot();
    // The chords of a curve depend on the area that is asked for.
    std::vector<Triangle> triangles;
    for (double x = -64; x < 384; x += 64) {
      for (double y = -128; y < 192; y += 64)
        append_structures(ground, grown(Area{{x, y}, {x + 64, y + 64}}, 0.01), triangles);
    }
    Random random(4);
    int built = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const Vec3 target = triangles[random.bits() % triangles.size()][0] +
                          Vec3{random.between(-1, 1), random.between(-1, 1), 0.01};
      const Vec2 from = random.in(grown(Area{}, trial % 2 == 0 ? 30 : 3000));
      const Vec3 back{from.x, from.y, random.between(0.05, 1) * length(from)};
      const Ray ray{target + back, back * -1};
      const double to_structure =
          brute_force(triangles, ray).value_or(Hit{.distance = HUGE_VAL}).distance;
      const double to_ground = ground.raycast(ray).value_or(Hit{.distance = HUGE_VAL}).distance;
      const SceneHit hit = ground.raycast_scene(ray).value_or(SceneHit{.distance = 1e9});
      ASSERT_NEAR(hit.distance, std::min({to_structure, to_ground, 1e9}), 0.001);
      built += hit.material ? 1 : 0;
    }
    EXPECT_GT(built, 100);
  }
}

TEST(SceneRays, MeetATwistedRoadWhereItIsHoweverItsMeshIsCut) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "road",
                            .points = {{10, 10, 9}, {50, 40, 9}},
                            .cant = {{0, -0.2}, {50, 0.2}},
                            .running = Corridor::Running::road}));
  const Snapshot ground = world.snapshot();
  std::vector<Triangle> strips;
  for (double y = 0; y < 64; y += 1.3) append_structures(ground, {{0, y}, {64, y + 1.3}}, strips);
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec2 at =
        Vec2{14, 13} + Vec2{32, 24} * random.between(0, 1) + random.in(grown(Area{}, 1.5));
    const Ray ray{{at.x, at.y, 20}};
    ASSERT_NEAR(must(brute_force(strips, ray)).distance, must(ground.raycast_scene(ray)).distance,
                2e-4);
  }
}

TEST(SceneRays, FindTheRailsOfAStraightWhereTheMeshOfTheWholeLineHasThem) {
  World world = flat_world(19);
  must(world.apply(curved_track()));
  const Snapshot ground = world.snapshot();
  std::vector<Triangle> whole;
  append_structures(ground, grown(Area{}, 500), whole);
  for (double share = 0.05; share < 0.85; share += 0.05) {
    const Ray across{Vec3{20, -90, 19.5} + Vec3{180, 110, 3} * share, {-110, 180, 0}};
    const SceneHit hit = must(ground.raycast_scene(across));
    EXPECT_EQ(hit.material, Material::rail);
    EXPECT_NEAR(hit.distance, must(brute_force(whole, across)).distance, 0.001);
  }
}

TEST(SceneRays, ABatchOnSeveralThreadsWithLittleMemoryAnswersAsSingleRaysDo) {
  World world = must(World::create({Recipe{}}, {.executor = thread_pool(3), .memory = 100'000}));
  must(world.apply(Corridor{.name = "line", .points = {{0, 0, 5}, {2000, 0, 5}}}));
  std::vector<Ray> rays;
  for (double x = 0.5; x < 2000; x += 1) rays.push_back({{x, 0.75, 9}});
  std::vector<std::optional<SceneHit>> hits(rays.size());
  world.snapshot().raycasts_scene(rays, hits);
  for (const std::optional<SceneHit>& hit : hits) ASSERT_NEAR(must(hit).position.z, 5.55, 1e-4);
}

}  // namespace
}  // namespace berm::test
