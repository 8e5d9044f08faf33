// What runs on one line, and the room that it is given.

#include <set>

#include "support/driving.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

/// The y of every corner of a material's meshes that is at a height.
std::set<std::int64_t> millimetres_across(const Snapshot& ground, Structure::Material material,
                                          double height) {
  std::set<std::int64_t> across;
  for (const Structure& part : must(ground.structures({{-50, -50}, {250, 50}}))) {
    for (const auto& [x, y, z] : part.positions) {
      if (part.material == material && std::abs(part.origin.z + z - height) < 1e-4)
        across.insert(std::llround((part.origin.y + y) * 1000));
    }
  }
  return across;
}

TEST(RunningSurfaces, ARoadIsAsWideAsAskedAtAnySpacing) {
  const Corridor road{
      .name = "a", .points = {{0, 0, -1}, {200, 0, -1}}, .running = Corridor::Running::road};
  std::array asked{road, road, road};
  asked[0].width = 7;
  asked[1].lanes = 2;
  asked[2].half_width = {3.5, 3.5};
  for (const double spacing : {0.1, 0.5, 1.0, 2.0, 30.0}) {
    for (const Corridor& each : asked) {
      World world = flat_world(0, spacing);
      must(world.apply(each));
      EXPECT_THAT(millimetres_across(world.snapshot(), Structure::Material::asphalt, -0.92),
                  testing::ElementsAre(-3500, 3500));
      EXPECT_EQ(world.snapshot().features().at(0).width, 7);
    }
  }
}

TEST(RunningSurfaces, ARailwayHasTheTracksAndTheGaugeThatItAsksFor) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "a",
                            .points = {{0, 0, 2}, {200, 0, 2}},
                            .tracks = 3,
                            .track_spacing = 4.5,
                            .gauge = 1}));
  const std::set<std::int64_t> heads =
      millimetres_across(world.snapshot(), Structure::Material::rail, 2.55);
  EXPECT_EQ(heads.size(), 12);
  EXPECT_THAT(heads, testing::IsSupersetOf({-5000, -4000, -500, 500, 4000, 5000}));
  EXPECT_EQ(drive(world.snapshot()).report(), "");
}

TEST(RunningSurfaces, ABendThatIsTighterThanItsRoadIsWideIsWholeIfLevelAndElseAConflict) {
  for (const double rise : {0, 4}) {
    World world = flat_world(10);
    must(world.apply(Corridor{.name = "a",
                              .points = {{0, 0, 10 - rise}, {40, 0, 10}, {30, 40, 10 + rise}},
                              .curve_radius = 2,
                              .running = Corridor::Running::road,
                              .width = 7}));
    EXPECT_EQ(drive(world.snapshot()).report(rise > 0), "");
    EXPECT_EQ(must(world.snapshot().conflicts()).empty(), rise == 0);
  }
}

TEST(RunningSurfaces, TheFormationIsWidenedAsFarAsTheGridNeedsAndTheResultSaysSo) {
  for (const double spacing : {1, 5, 30}) {
    for (const Corridor::Running running : {Corridor::Running::road, Corridor::Running::track}) {
      World world = flat_world(10, spacing);
      const Corridor line{.name = "a",
                          .points = {{0, 15, 5}, {170, 15, 4}, {300, 110, 14}},
                          .half_width = {1.5, 1.5},
                          .curve_radius = 150,
                          .running = running};
      EXPECT_THAT(must(world.apply(line)).warnings, testing::ElementsAre(HasSubstr("widened")));
      EXPECT_EQ(drive(world.snapshot()).report(), "") << spacing;
      EXPECT_FALSE(must(world.apply(must(world.snapshot().corridor("a")))).changed);
    }
  }
}

TEST(RunningSurfaces, NoGroundShowsInsideAShallowTunnel) {
  World world = flat_world(10);
  must(world.apply(std::vector<Edit>{Raise{{{{0, 0}}, 110, 0}, 7},
                                     Corridor{.name = "rail",
                                              .points = {{-155, -126, 10}, {155, 126, 10}},
                                              .spans = {{Span::Kind::tunnel, 150, 250}}}}));
  const Snapshot ground = world.snapshot();
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const double share = random.between(-0.22, 0.22);
    const double aside = random.between(-2, 2);
    const SceneHit hit = must(
        ground.raycast_scene({{155 * share, 126 * share, 12}, {-0.63 * aside, 0.776 * aside, 1}}));
    ASSERT_EQ(hit.material, Structure::Material::lining) << share << ' ' << aside;
  }
}

TEST(RunningSurfaces, AFittedLineDoesNotBuryItsOwnBridge) {
  World world = flat_world(10);
  must(world.apply(std::vector<Edit>{
      Raise{{{{200, 0}}, 110, 0}, 30},
      Corridor{.name = "rail",
               .points = {{0, 0}, {400, 0}},
               .profile = Profile{},
               .spans = {{Span::Kind::bridge, 90, 130}, {Span::Kind::tunnel, 130, 290}}}}));
  EXPECT_EQ(drive(world.snapshot()).report(), "");
}

TEST(RunningSurfaces, AFittedLineIsCutWhereTheDataEndsAndAnotherIsAConflictThere) {
  World world = sampled_world({.columns = 3, .rows = 3, .sample_spacing = 100, .spacing = 1},
                              [](auto, auto) { return 10; });
  Corridor line{.name = "rail", .points = {{60, 150, 10}, {2000, 150, 10}}};
  EXPECT_THAT(must(world.apply(line)).warnings, testing::ElementsAre(HasSubstr("no ground")));
  EXPECT_EQ(must(world.snapshot().conflicts()).at(0).kind, Conflict::Kind::no_ground);
  line.profile.emplace();
  EXPECT_THAT(must(world.apply(line)).warnings, testing::ElementsAre(HasSubstr("cut")));
  EXPECT_NEAR(world.snapshot().features().at(0).length, 140, 2);
  EXPECT_TRUE(must(world.snapshot().conflicts()).empty());
}

TEST(Locate, GivesTheStationAndTheOffsetOnEachLineThatIsNear) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{
      Corridor{.name = "a", .points = {{0, 0, 0}, {100, 0, 5}}, .start_station = 1000},
      Corridor{.name = "b", .points = {{44, 90, 0}, {44, 10, 0}}}}));
  const std::vector<LinePoint> near = must(world.snapshot().locate({40, 7}, 8));
  ASSERT_EQ(near.size(), 2);
  EXPECT_EQ(std::tuple(near[0].feature, near[0].station, near[0].offset, near[0].distance),
            std::tuple("b", 80, -4, 5));
  EXPECT_EQ(std::tuple(near[1].feature, near[1].station, near[1].offset, near[1].position),
            std::tuple("a", 1040, 7, Vec3{40, 0, 2}));
  EXPECT_TRUE(must(world.snapshot().locate({40, 7}, 4.9)).empty());
}

}  // namespace
}  // namespace berm::test
