#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Curves, ARoundedCornerIsWithinTwoMillimetresOfItsArcAndSoIsItsCutting) {
  World world = flat_world(10);
  must(world.apply(Corridor{
      .name = "line", .points = {{0, 0, 4}, {500, 0, 4}, {500, 500, 4}}, .curve_radius = 200}));
  const Snapshot ground = world.snapshot();
  EXPECT_NEAR(ground.features().at(0).length, 600 + 100 * std::numbers::pi, 0.003);
  const Vec2 centre{300, 200};
  for (const Station& row : must(ground.stations("line", 7))) {
    if (row.station < 300 || row.station > 614) continue;
    ASSERT_NEAR(length(plan(row.position) - centre), 200, 0.002);
  }
  for (int x = 440; x < 490; ++x) {
    const double gap = std::max(0.0, std::abs(length(Vec2{1.0 * x, 70} - centre) - 200) - 4);
    ASSERT_NEAR(must(ground.height({1.0 * x, 70})), std::min(10.0, 4 + gap / 1.5), 0.002);
  }
}

TEST(Curves, WithTransitionsTheCurvatureRisesEvenlyHoldsAndFalls) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 0}, {900, 0, 0}, {900, -900, 0}},
                            .bends = {{1, 300, 120}}}));
  const std::vector<Station> rows = must(world.snapshot().stations("line", 1));
  const double curved = 120 + 150 * std::numbers::pi;
  const double first = (rows.back().station - curved) / 2;
  Vec2 walked;
  double heading = 0;
  for (int cm = 0; cm < 100 * (std::ssize(rows) - 1); ++cm) {
    if (cm % 100 == 0) {
      ASSERT_LT(length(plan(rows[cm / 100].position) - walked), 0.002) << cm;
    }
    const double along = (cm + 0.5) / 100 - first;
    const double turn = -0.01 / 300 * std::clamp(std::min(along, curved - along) / 120, 0.0, 1.0);
    walked = walked + Vec2{std::cos(heading + turn / 2), std::sin(heading + turn / 2)} * 0.01;
    heading += turn;
  }
}

TEST(Curves, ASpanOnOneEndsSquareToIt) {
  World world = flat_world(-10);
  must(world.apply(Corridor{.name = "line",
                            .points = {{100, -100, 0}, {100, 100, 0}, {-100, 100, 0}},
                            .half_width = {2, 6},
                            .curve_radius = 100,
                            .spans = {{Span::Kind::bridge, 140, 200}}}));
  const Snapshot ground = world.snapshot();
  for (int x = 1; x < 140; ++x) {
    for (int y = 1; y < 140; ++y) {
      const double station = 100 + 100 * std::atan2(y, x);
      // The chords turn by less than a hundredth of a radian.
      if (std::abs(station - 140) < 0.2 || std::abs(station - 200) < 0.2) continue;
      const double gap = std::max({0.0, std::hypot(x, y) - 106, 98 - std::hypot(x, y)});
      ASSERT_NEAR(must(ground.height({1.0 * x, 1.0 * y})),
                  station > 140 && station < 200 ? -10 : std::max(-10.0, -gap / 2), 0.0011)
          << x << "," << y;
    }
  }
}

TEST(Levels, MeetInParabolas) {
  World world = flat_world(0);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 0}, {170, 0, 0}, {400, 0, 0}},
                            .levels = {{0, 0}, {200, 8, 160}, {400, 4}}}));
  for (const Station& row : must(world.snapshot().stations("line", 3))) {
    const double into = std::clamp(row.station - 120, 0.0, 160.0);
    ASSERT_NEAR(row.position.z,
                0.04 * row.station - 0.06 * (into * into / 320 + std::max(0.0, row.station - 280)),
                0.0003);
  }
}

TEST(Stations, JumpAtAnEquationInWhatIsGivenAndInWhatIsTold) {
  World world = flat_world(20);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 4}, {400, 0, 4}},
                            .start_station = 1000,
                            .equations = {{1100, 5000}, {5100, 5050}},
                            .spans = {{Span::Kind::tunnel, 5020, 5200}}}));
  const Snapshot ground = world.snapshot();
  std::vector<double> stations;
  for (const Station& row : must(ground.stations("line", 80))) stations.push_back(row.station);
  EXPECT_THAT(stations, testing::ElementsAre(1000, 1080, 5060, 5090, 5170, 5250));
  EXPECT_EQ(std::tuple(ground.height({119, 0}), ground.height({120, 0}), ground.height({351, 0})),
            std::tuple(4, 20, 4));
  EXPECT_EQ(ground.features()[0].spans[0].to, 5200);
  EXPECT_EQ(must(ground.walls("line")).back().from, 5200);
  const Interval second = must(ground.intervals("line", 80))[1];
  EXPECT_EQ(std::pair(second.from, second.to), std::pair(1080.0, 5060.0));
}

TEST(Stations, IncludeBothEndsAndNameTheGroundAndTheSpan) {
  World world = flat_world(20);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 4}, {15, 20, 9}},
                            .spans = {{Span::Kind::tunnel, 10, 20}}}));
  const std::vector<Station> rows = must(world.snapshot().stations("line", 10));
  ASSERT_EQ(rows.size(), 4);
  EXPECT_LT(length(rows[1].position - Vec3{6, 8, 6}), 1e-9);
  EXPECT_EQ(std::tuple(rows[0].span, rows[2].span, rows[3].station, rows[3].ground),
            std::tuple(std::nullopt, Span::Kind::tunnel, 25, 20));
  EXPECT_EQ(must(world.snapshot().stations("line", 5)).size(), 6);
  EXPECT_THAT(refusal(world.snapshot().stations("line", 0)), HasSubstr("the step"));
}

TEST(Intervals, ShareOutTheVolumeByStation) {
  World world = flat_world(10);
  must(world.apply(
      Corridor{.name = "line", .points = {{0, 0, 4}, {200, 0, 4}}, .start_station = 1000}));
  const std::vector<Interval> intervals = must(world.snapshot().intervals("line", 60));
  ASSERT_EQ(intervals.size(), 4);
  EXPECT_EQ(std::pair(intervals[3].from, intervals[3].to), std::pair(1180.0, 1200.0));
  EXPECT_NEAR(intervals[1].cut_m3, 60 * (8 + 9) * 6, 1e-6);
  EXPECT_NEAR(intervals[0].cut_m3 + intervals[1].cut_m3 + intervals[2].cut_m3 + intervals[3].cut_m3,
              must(world.snapshot().quantities("line")).cut_m3, 1e-6);
}

/// A slope of 1 in 100, with a ridge 40 m high and a gorge 40 m deep across it.
World ridge_and_gorge() {
  return sampled_world(
      {.origin = {0, -100}, .columns = 1001, .rows = 101, .sample_spacing = 2, .spacing = 1},
      [](std::int64_t column, std::int64_t /*row*/) {
        const double x = 2 * static_cast<double>(column);
        return x / 100 + std::max(0.0, 40 - std::abs(x - 600) / 2) -
               std::max(0.0, 40 - std::abs(x - 1400) / 2);
      });
}

std::vector<Station> fitted_rows(World& world, const Profile& profile,
                                 std::optional<AutomaticSpans> spans = {}) {
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 7}, {2000, 0, 7}},
                            .profile = profile,
                            .automatic_spans = spans}));
  const std::vector<Station> rows = must(world.snapshot().stations("line", 1));
  for (std::size_t i = 1; i < rows.size(); ++i)
    EXPECT_LE(std::abs(rows[i].position.z - rows[i - 1].position.z), profile.max_grade + 1e-9) << i;
  return rows;
}

TEST(Profiles, KeepToTheGroundWhereTheyCanAndSpanWhatTheyCannot) {
  World world = ridge_and_gorge();
  const std::vector<Station> rows = fitted_rows(world, {.max_grade = 0.025}, AutomaticSpans{});
  for (const int station : {0, 200, 1000, 1800, 2000})
    EXPECT_NEAR(rows[station].position.z, station / 100.0, 0.05);
  for (std::size_t i = 10; i + 10 < rows.size(); ++i) {
    ASSERT_LT(std::abs(rows[i - 10].position.z - 2 * rows[i].position.z + rows[i + 10].position.z),
              100.0 / 2000)
        << "the vertical radius, at " << i;
  }

  const std::vector<Span> spans = world.snapshot().features().at(0).spans;
  ASSERT_EQ(spans.size(), 2);
  EXPECT_EQ(std::pair(rows[600].span, rows[1400].span),
            std::pair(std::optional(Span::Kind::tunnel), std::optional(Span::Kind::bridge)));
  for (const Station& row : rows)
    ASSERT_TRUE(row.span || std::abs(must(row.ground) - row.position.z) < 12) << row.station;

  const Hash before = world.hash();
  must(world.apply(std::vector<Edit>{Raise{hard({200, 0}, 30), 9}, Raise{hard({200, 0}, 30), -9}}));
  fitted_rows(world, {.max_grade = 0.025}, AutomaticSpans{});
  EXPECT_EQ(world.hash(), before) << "a line is fitted to the ground below it, and not to itself";
}

TEST(Profiles, PassThroughTheirPinsOrSayWhichCannotBeJoined) {
  World world = ridge_and_gorge();
  const std::vector<Station> rows = fitted_rows(
      world, {.max_grade = 0.02, .pinned_points = {0}, .pins = {{333, 13}, {1201, -2.5}}});
  EXPECT_EQ(std::tuple(rows[0].position.z, rows[333].position.z, rows[1201].position.z),
            std::tuple(7, 13, -2.5));
  const Corridor steep{.name = "line",
                       .points = {{0, 0, 0}, {400, 0, 30}},
                       .profile = Profile{.max_grade = 0.02, .pinned_points = {0, 1}}};
  EXPECT_THAT(refusal(world.apply(steep)), HasSubstr("stations 0.000 and 400.000"));
  Corridor astray{.name = "line", .points = {{0, 900, 0}, {400, 900, 0}}, .profile = Profile{}};
  EXPECT_THAT(refusal(world.apply(astray)), HasSubstr("misses the world's data"));
  astray.points = {{-400, 50, 0}, {50, 500, 0}};  // Its box meets a corner of the data.
  EXPECT_THAT(refusal(world.apply(astray)), HasSubstr("no ground under the line"));
}

TEST(Plates, HaveTheBattersOfACorridorAndTheirVolume) {
  World world = flat_world(0);
  must(world.apply(
      Plate{.name = "yard", .polygon = {{0, 0}, {300, 0}, {300, 200}, {0, 200}}, .height = 5}));
  const Snapshot ground = world.snapshot();
  EXPECT_EQ(ground.height({150, 100}), 5);
  EXPECT_EQ(ground.height({-3, 204}), 2.5);
  EXPECT_EQ(must(ground.sample({299.5, 0.5})).ground_class, GroundClass::formation);
  EXPECT_EQ(must(ground.sample({300.5, 0.5})).ground_class, GroundClass::fill);
  EXPECT_NEAR(must(ground.quantities("yard")).fill_m3,
              300'000 + 1000 * 25 + std::numbers::pi * 500 / 3, 30);
  EXPECT_TRUE(must(ground.walls("yard")).empty());
}

TEST(Plates, ATiltedConcaveOneFollowsTheFormulaEitherWayRoundAndIsSaved) {
  Plate plate{"yard", {{40, 40}, {160, 40}, {160, 90}, {90, 90}, {90, 160}, {40, 160}},
              100,    {0.05, -0.1},
              1,      1.5,
              12};
  const Scratch folder;
  for (int way = 0; way < 2; ++way) {
    World world = sampled_world({.columns = 200, .rows = 200}, rough_height);
    must(world.apply(plate));
    must(world.save_as(folder / "w.berm", {.replace = true}));
    const std::vector<std::int32_t> posts = posts_of(world.snapshot(), {0, 0, 200, 200});
    for (int i = 0; i < 200 * 200; ++i) {
      const Vec2 at{1.0 * (i % 200), std::floor(i / 200.0)};
      const Vec2 a = nearest_in({{40, 40}, {160, 90}}, at);
      const Vec2 b = nearest_in({{40, 40}, {90, 160}}, at);
      double low = -HUGE_VAL;
      double high = HUGE_VAL;
      // It is two rectangles, and in the corner between them both of their batters count.
      const double least_gap = std::min(length(a - at), length(b - at));
      for (const Vec2 nearest : {a, b}) {
        const double gap = length(nearest - at);
        if (gap > 12 || (gap > least_gap && std::min(at.x, at.y) <= 90)) continue;
        const double z = 100 + dot(plate.gradient, nearest - Vec2{40, 40});
        low = std::max(low, z - gap / 1.5);
        high = std::min(high, z + gap);
      }
      ASSERT_NEAR(posts[i], 1000 * std::clamp(rough_height(i % 200, i / 200), low, high), 0.501)
          << at.x << ", " << at.y;
    }
    EXPECT_FALSE(must(world.snapshot().walls("yard")).empty());
    std::reverse(plate.polygon.begin() + 1, plate.polygon.end());
  }
}

TEST(Plates, NoBatterOfATiltedOneStepsInsideACorner) {
  World world = flat_world(0);
  must(world.apply(
      Plate{"yard", {{0, 0}, {100, 0}, {100, 50}, {50, 50}, {50, 100}, {0, 100}}, 20, {0.1, 0}}));
  const Snapshot ground = world.snapshot();
  for (double at = 52; at < 72; ++at)
    EXPECT_NEAR(must(ground.height({at + 1, at})), must(ground.height({at, at + 1})), 0.61) << at;
}

TEST(Plates, WallsGoRoundItsCorners) {
  World world = flat_world(0);
  must(world.apply(
      Plate{.name = "keep", .polygon = {{0, 0}, {40, 0}, {0, 30}}, .height = 9, .reach = 10}));
  double round = 0;
  for (const Wall& wall : must(world.snapshot().walls("keep"))) {
    EXPECT_EQ(wall.max_height, 4);
    for (std::size_t i = 1; i < wall.top.size(); ++i)
      round += length(wall.top[i] - wall.top[i - 1]);
  }
  EXPECT_NEAR(round, 120 + 20 * std::numbers::pi, 0.05);
}

TEST(Plates, OneThatCrossesItselfIsRefusedByItsCorners) {
  const Plate bow{.name = "bow", .polygon = {{0, 0}, {9, 9}, {9, 0}, {0, 9}}};
  EXPECT_THAT(refusal(flat_world(0).apply(bow)), HasSubstr("edges from corners 1 and 3"));
}

}  // namespace
}  // namespace berm::test
