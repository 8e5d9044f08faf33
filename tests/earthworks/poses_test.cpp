#include <numbers>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr double degrees_a_radian = 180 / std::numbers::pi;

Line line_laid(const Corridor& corridor) {
  return must(must(flat_world(0).snapshot().with(corridor)).line(corridor.name));
}

/// East for 600 m, left about (600, 400) for a quarter of a turn, and north.
Corridor quarter_turn() {
  return {.name = "line",
          .points = {{0, 0, 0}, {1000, 0, 0}, {1000, 1000, 0}},
          .curve_radius = 400,
          .tracks = 2};
}

TEST(Poses, FollowAnArcAndNotItsChords) {
  const Line line = line_laid(quarter_turn());
  for (int step = 1; step < 1000; ++step) {
    const double turn = step * std::numbers::pi / 2000;
    const Pose pose = must(line.pose(600 + 400 * turn));
    EXPECT_NEAR(pose.position.x, 600 + 400 * std::sin(turn), 0.001);
    EXPECT_NEAR(pose.position.y, 400 - 400 * std::cos(turn), 0.001);
    EXPECT_NEAR(pose.heading, turn * degrees_a_radian, 1e-4);
    EXPECT_NEAR(pose.tangent.y, std::sin(turn), 1e-5);
    EXPECT_NEAR(pose.curvature, 1.0 / 400, 1e-12);
    // Track 0 is on the left, and so on the inside.
    const Pose inner = must(line.pose(600 + 400 * turn, 0));
    EXPECT_NEAR(length(plan(inner.position) - Vec2{600, 400}), 398, 1e-4);
    EXPECT_NEAR(inner.curvature, 1.0 / 398, 1e-12);
  }
  EXPECT_EQ(must(line.pose(300)).curvature, 0);
  EXPECT_EQ(must(line.pose(line.info().length)).heading, 90);
}

TEST(Poses, GainCurvatureEvenlyAlongAClothoidThatTurnsRight) {
  const Line line = line_laid({.name = "line",
                               .points = {{0, 0, 0}, {1000, 0, 0}, {1000, -1000, 0}},
                               .curve_radius = 400,
                               .transition = 120});
  // The shift and the abscissa of the arc's centre, by their usual series.
  const double shift = 120.0 * 120 / (24 * 400) * (1 - 0.09 / 112);
  const double start = 1000 - (400 + shift) - 60 * (1 - 0.09 / 120);
  for (const double run : {10.0, 55.5, 119.0}) {
    const Pose pose = must(line.pose(start + run));
    const double turn = run * run / (2 * 400 * 120);
    EXPECT_NEAR(pose.curvature, -run / (400 * 120), 1e-8);
    EXPECT_NEAR(pose.heading, -turn * degrees_a_radian, 1e-4);
    EXPECT_NEAR(pose.position.y, -run * turn / 3 * (1 - turn * turn / 14), 0.001);
  }
}

TEST(Poses, TakeTheirGradeFromTheVerticalCurveAndLeanWithTheCant) {
  const Line line = line_laid({.name = "line",
                               .points = {{0, 0, 0}, {1000, 0, 0}},
                               .cant = {{0, 0}, {1000, 0.1}},
                               .levels = {{0, 0}, {500, 10, 200}, {1000, 5}},
                               .tracks = 2});
  EXPECT_NEAR(must(line.pose(100)).grade, 0.02, 1e-12);
  const Pose crest = must(line.pose(550));
  EXPECT_NEAR(crest.grade, 0.02 - 0.03 * 150 / 200, 1e-9);
  EXPECT_NEAR(crest.position.z, 8 + 0.02 * 150 - 0.03 / 400 * 150 * 150, 1e-9);
  EXPECT_NEAR(crest.up.y / crest.up.z, -0.055, 1e-9);
  EXPECT_NEAR(dot(crest.up, crest.tangent), 0, 1e-12);
  EXPECT_NEAR(must(line.pose(100, 0)).grade, 0.02 + 2 * 0.1 / 1000, 1e-9);
}

TEST(Poses, TurnSmoothlyAlongTheShortChordsOfALineFromAFileAndSharplyAtATrueCorner) {
  Corridor chords{.name = "line", .points = {{-500, 0, 0}}};
  for (int i = 0; i <= 200; ++i)
    chords.points.push_back({400 * std::sin(i * 0.0044), 400 - 400 * std::cos(i * 0.0044), 0});
  const Line line = line_laid(chords);
  EXPECT_NEAR(must(line.pose(250)).heading, 0, 0.001);
  for (int step = 30; step < 1100; ++step) {
    const Pose pose = must(line.pose(500 + 0.3 * step));
    EXPECT_NEAR(pose.heading, 0.3 * step / 400 * degrees_a_radian, 0.03);
    EXPECT_NEAR(pose.curvature * 400, 1, 0.04);
  }
  const Line bent = line_laid({.name = "line", .points = {{0, 0, 0}, {100, 0, 0}, {200, 10, 0}}});
  EXPECT_EQ(must(bent.pose(99.9)).heading, 0);
  EXPECT_NEAR(must(bent.pose(100.1)).heading, std::atan(0.1) * degrees_a_radian, 1e-9);
}

Corridor random_line(const std::string& name, Random& random) {
  Corridor line{.name = name,
                .start_station = random.between(-99, 99),
                .curve_radius = random.whole(0, 3) * 35.0,
                .closed = random.whole(0, 3) == 0};
  if (line.curve_radius > 0) line.transition = random.whole(0, 2) * 20.0;
  const Vec2 middle = random.in({{-600, -600}, {600, 600}});
  for (int i = 0; i < 5; ++i) {
    const double radius = random.between(120, 260);
    line.points.push_back({middle.x + radius * std::cos(i * 1.25),
                           middle.y + radius * std::sin(i * 1.25), random.between(0, 9)});
  }
  return line;
}

TEST(Poses, LieOnWhatIsBuiltAndPointWhereTheyGoNext) {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    const Corridor corridor = random_line("line", random);
    const Snapshot ground = must(flat_world(0).snapshot().with(corridor));
    const Line line = must(ground.line("line"));
    for (const Station& row : must(ground.stations("line", 3.7))) {
      ASSERT_LT(length(must(line.pose(row.station)).position - row.position), 0.0015) << round;
      if (corridor.curve_radius == 0 || row.distance > line.info().length - 1) continue;
      const Pose pose = must(line.pose_at_distance(row.distance + 0.05, 0));
      const Vec3 way = must(line.pose_at_distance(row.distance + 0.1, 0)).position -
                       must(line.pose_at_distance(row.distance, 0)).position;
      ASSERT_LT(length(normalized(way) - pose.tangent), 0.002) << round;
    }
  }
}

TEST(Poses, OfALaneStandOnItsAsphaltAndDriftAsItWidens) {
  const Side narrow{.half_width = 9, .paved = 3};
  const Snapshot ground = must(flat_world(0).snapshot().with(
      Corridor{.name = "road",
               .points = {{0, 0, 2}, {200, 0, 2}},
               .sections = {{0, narrow, narrow}, {100, {.half_width = 9, .paved = 7}, narrow}},
               .cant = {{0, 0.04}},
               .running = Corridor::Running::road,
               .lanes = 2}));
  const Pose pose = must(must(ground.line("road")).pose(50, 0));
  // The asphalt runs from 5 m left to 3 m right, and its left edge gains 4 cm a metre.
  EXPECT_NEAR(pose.position.y, 3, 1e-9);
  EXPECT_NEAR(pose.heading, std::atan(0.03) * degrees_a_radian, 1e-6);
  const SceneHit floor = must(ground.floor(pose.position));
  EXPECT_NEAR(floor.distance, 0, 0.002);
  EXPECT_EQ(floor.material, Structure::Material::asphalt);
}

TEST(Poses, CountStationsWithEquationsAndDistancesWithout) {
  const Line line = line_laid({.name = "line",
                               .points = {{0, 0, 0}, {300, 0, 0}},
                               .start_station = 1000,
                               .equations = {{1100, 5000}},
                               .spans = {{Span::Kind::bridge, 5010, 5090}}});
  EXPECT_EQ(must(line.pose(5050)).distance, 150);
  EXPECT_EQ(must(line.pose_at_distance(150)).station, 5050);
  EXPECT_EQ(must(line.pose(5050)).span, Span::Kind::bridge);
  EXPECT_EQ(must(line.locate({250, 9})).station, 5150);
  EXPECT_THAT(refusal(line.pose(3000)), HasSubstr("jumps over station 3000"));
  EXPECT_EQ(refusal(line.pose(5201)),
            "station 5201 is not on \"line\", which runs from 1000 to 5200");
}

TEST(Poses, AreRefusedOffTheEndsForALaneThatIsNotThereAndOfWhatIsNoLine) {
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{quarter_turn(), Plate{"yard", {{0, 90}, {9, 90}, {9, 99}}}}));
  const Line line = must(world.snapshot().line("line"));
  for (const double station : {-0.01, line.info().length + 0.01, HUGE_VAL, std::nan("")}) {
    EXPECT_THAT(refusal(line.pose(station)), HasSubstr("is not on \"line\""));
    EXPECT_FALSE(line.pose_at_distance(station));
  }
  for (const int lane : {-1, 2}) EXPECT_THAT(refusal(line.pose(9, lane)), HasSubstr("it has 2"));
  EXPECT_EQ(world.snapshot().line("lime").error().code, ErrorCode::not_found);
  EXPECT_THAT(refusal(world.snapshot().line("yard")), HasSubstr("plate"));
  EXPECT_FALSE(world.snapshot().nearest_line({std::nan(""), 0}));
}

TEST(NearestLine, IsMeasuredSquareToTheTrueCurveWithTheLeftPositive) {
  const Snapshot ground = must(flat_world(0).snapshot().with(quarter_turn()));
  for (const double offset : {-900.0, -70.0, 0.5, 250.0, 395.0}) {
    const LinePoint found = must(must(ground.nearest_line(
        {600 + (400 - offset) * std::sin(0.7), 400 - (400 - offset) * std::cos(0.7)})));
    EXPECT_NEAR(found.station, 600 + 400 * 0.7, 0.002) << offset;
    EXPECT_NEAR(found.offset, offset, 1e-4);
  }
  const LinePoint beyond = must(must(ground.nearest_line({-4, -3})));
  EXPECT_EQ(std::tuple(beyond.station, beyond.offset, beyond.distance), std::tuple(0, -3, 5));
  EXPECT_FALSE(must(flat_world(0).snapshot().nearest_line({0, 0})));
  // All that is off the tip of a hairpin to the left is on its right.
  const Line hairpin = line_laid({.name = "line", .points = {{0, 0, 0}, {100, 0, 0}, {0, 20, 0}}});
  EXPECT_NEAR(must(hairpin.locate({104, 3})).offset, -5, 1e-9);
}

TEST(NearestLine, IsTheSameAsAskingEveryPlaceOfEveryLine) {
  Random random(2);
  World world = flat_world(0);
  std::vector<std::pair<std::string, Vec2>> places;
  for (int number = 0; number < 12; ++number) {
    const std::string name = std::to_string(number);
    must(world.apply(random_line(name, random)));
    for (const Station& row : must(world.snapshot().stations(name, 0.5)))
      places.emplace_back(name, plan(row.position));
  }
  const Snapshot ground = world.snapshot();
  for (int round = 0; round < 400; ++round) {
    const Vec2 at = random.in({{-900, -900}, {900, 900}}) * (round % 20 == 0 ? 99 : 1);
    const auto gap = [&](const auto& place) { return length(place.second - at); };
    const double least = gap(std::ranges::min(places, {}, gap));
    const LinePoint found = must(must(ground.nearest_line(at)));
    ASSERT_LE(found.distance, least + 0.002);
    ASSERT_GE(found.distance, least - 0.26);
    ASSERT_NEAR(
        length(plan(must(must(ground.line(found.feature)).pose(found.station)).position) - at),
        found.distance, 0.001);
    const LinePoint first = must(ground.locate(at, 1e6)).front();
    ASSERT_EQ(std::pair(found.feature, found.station), std::pair(first.feature, first.station));
  }
}

TEST(FeaturesInAnArea, LeaveOutALineThatOnlyItsBoundsWouldBringThere) {
  const Snapshot ground = must(flat_world(0).snapshot().with(
      Corridor{.name = "line", .points = {{0, 0, 1}, {900, 900, 1}}}));
  EXPECT_EQ(must(ground.features({{400, 400}, {410, 410}})).size(), 1);
  EXPECT_EQ(must(ground.features({{800, 100}, {810, 110}})).size(), 0);
}

}  // namespace
}  // namespace berm::test
