// Lines that meet, cross or run side by side, at heights that are given.

#include <map>
#include <numbers>

#include "base/vectors.hpp"
#include "support/driving.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using Built = Structure::Material;
using testing::ElementsAre;

Corridor road_of(std::string name, std::vector<Vec3> points, double width = 7) {
  return {.name = std::move(name),
          .points = std::move(points),
          .running = Corridor::Running::road,
          .width = width};
}

Corridor railway_of(std::string name, std::vector<Vec3> points) {
  return {.name = std::move(name), .points = std::move(points)};
}

/// Each test runs with its edits in both orders, on level ground at 10 m.
class Neighbours : public testing::TestWithParam<bool> {
 protected:
  Snapshot lay(std::vector<Edit> edits) {
    if (GetParam()) std::ranges::reverse(edits);
    must(world.apply(edits));
    return world.snapshot();
  }

  Snapshot lay_and_drive(std::vector<Edit> edits) {
    const Snapshot ground = lay(std::move(edits));
    EXPECT_EQ(drive(ground).report(), "");
    EXPECT_TRUE(must(ground.conflicts()).empty());
    return ground;
  }

  SceneHit seen_from_above(Vec2 at, double from = 14) const {
    return must(world.snapshot().raycast_scene({{at.x, at.y, from}}));
  }

  std::vector<Junction::Kind> kinds() const {
    std::vector<Junction::Kind> all;
    for (const Junction& junction : must(world.snapshot().junctions()))
      all.push_back(junction.kind);
    return all;
  }

  World world = flat_world(10);
};

TEST_P(Neighbours, ABatterStopsAtAnotherFormationWithAWall) {
  const Snapshot ground = lay_and_drive({railway_of("rail", {{-100, 0, 10}, {100, 0, 10}}),
                                         road_of("road", {{-100, 12, 10}, {100, 12, 18}})});
  for (const double y : {-4, 0, 4}) EXPECT_EQ(ground.height({80, y}), 10);
  EXPECT_NEAR(must(ground.height({80, 12})), 17.2, 0.001);
  EXPECT_EQ(must(ground.raycast_scene({{80, 0, 12}, {0, 1, 0}})).material, Built::masonry);
  EXPECT_TRUE(kinds().empty());
}

TEST_P(Neighbours, ASideRoadTakesTheGradeOfTheRoadThatItJoinsAndItsCornersAreRounded) {
  const Snapshot ground = lay_and_drive(
      {road_of("main", {{-100, 0, 6}, {100, 0, 14}}), road_of("side", {{0, 0, 10}, {0, -80, 10}})});
  for (const double x : {-3, 3})
    EXPECT_NEAR(seen_from_above({x, -3.6}).position.z, 10.08 + 0.04 * x, 0.02);
  // An arc of 6 m between square edges is 1.76 m from each at its middle.
  EXPECT_EQ(seen_from_above({4.8, -4.8}).material, Built::asphalt);
  EXPECT_EQ(seen_from_above({5.7, -5.7}).material, std::nullopt);
  EXPECT_EQ(seen_from_above({0, -3.25}).material, Built::asphalt) << "the edge line stops";
  EXPECT_EQ(seen_from_above({0, 3.25}).material, Built::marking) << "that on the far side goes on";

  const Junction junction = must(ground.junctions()).at(0);
  EXPECT_EQ(std::pair(junction.kind, junction.position),
            std::pair(Junction::Kind::junction, Vec3{0, 0, 10}));
  std::vector<std::tuple<std::string, double, bool>> arms;
  arms.reserve(junction.arms.size());
  for (const auto& [feature, station, forward] : junction.arms)
    arms.emplace_back(feature, station, forward);
  EXPECT_THAT(arms, testing::UnorderedElementsAre(std::tuple("main", 100, false),
                                                  std::tuple("main", 100, true),
                                                  std::tuple("side", 0, true)));
}

TEST_P(Neighbours, RoadsCrossAndMergeAtAnyAngle) {
  for (const double degrees : {90, 55, 30, 12}) {
    SCOPED_TRACE(degrees);
    const Vec3 way{std::cos(degrees * std::numbers::pi / 180),
                   std::sin(degrees * std::numbers::pi / 180), 0.03};
    const Vec3 middle{0.3, 0, 10};
    lay_and_drive(
        {road_of("main", {{-100, 0, 7}, {100, 0, 13}}),
         road_of("other", {middle + way * -70, degrees > 20 ? middle + way * 70 : middle}, 5)});
    EXPECT_THAT(kinds(), ElementsAre(Junction::Kind::junction));
  }
}

TEST_P(Neighbours, ALineWhoseEndsMeetIsASmoothRing) {
  Corridor ring =
      road_of("ring", {{15, 15, 10}, {-15, 15, 10}, {-15, -15, 10}, {15, -15, 10}, {15, 15, 10}});
  ring.curve_radius = 15;
  const Snapshot ground = lay_and_drive({ring, road_of("arm", {{0, -15, 10}, {0, -80, 10}})});
  EXPECT_TRUE(must(ground.corridor("ring")).closed);
  for (const Station& station : must(ground.stations("ring", 1)))
    ASSERT_NEAR(length(plan(station.position)), 15, 0.02);
  EXPECT_EQ(must(ground.junctions()).at(0).arms.size(), 3);
}

TEST_P(Neighbours, ARoadRisesToTheTopOfTheRailsThatItCrosses) {
  lay_and_drive({railway_of("rail", {{-100, 0, 10}, {100, 0, 10}}),
                 road_of("road", {{0, -60, 10}, {0, 60, 10}})});
  for (const double y : {-1.2, 0.0, 1.2}) {
    EXPECT_EQ(seen_from_above({1, y}).material, Built::asphalt);
    EXPECT_NEAR(seen_from_above({1, y}).position.z, 10.55, 0.01);
  }
  EXPECT_EQ(seen_from_above({1, 0.75}).material, Built::rail);
  EXPECT_NEAR(seen_from_above({1, 0.75}).position.z, 10.55, 0.001);
  EXPECT_NEAR(seen_from_above({1, 40}).position.z, 10.08, 0.001);
  EXPECT_THAT(kinds(), ElementsAre(Junction::Kind::level_crossing));
}

TEST_P(Neighbours, ATurnoutHasOneBedOfSleepersAndAPlatformKeepsOffItsRails) {
  Corridor loop = railway_of("loop", {{-20, 0, 10}, {0, 0, 10}, {45, 4.5, 10}, {200, 4.5, 10}});
  loop.curve_radius = 190;
  const Snapshot ground =
      lay_and_drive({railway_of("main", {{-100, 0, 10}, {200, 0, 10}}), loop,
                     Plate{.name = "platform",
                           .polygon = {{20, -1.7}, {120, -1.7}, {120, -6}, {20, -6}},
                           .height = 11.3,
                           .reach = 0}});
  std::map<std::optional<Built>, double> seen;
  for (int step = 0; step < 1300; ++step) ++seen[seen_from_above({3 + step * 0.01, 0.3}).material];
  EXPECT_NEAR(seen[Built::sleeper] / (1300 - seen[Built::rail]), 0.26 / 0.65, 0.02);
  const SceneHit edge = must(ground.raycast_scene({{70, 0, 11}, {0, -1, 0}}));
  EXPECT_EQ(edge.material, Built::masonry);
  EXPECT_NEAR(edge.distance, 1.7, 0.02);
  EXPECT_NEAR(edge.normal.y, 1, 1e-3);
  EXPECT_THAT(kinds(), testing::Contains(Junction::Kind::turnout));
}

TEST_P(Neighbours, TwoRailwaysCrossAtADiamond) {
  const Snapshot ground = lay_and_drive({railway_of("a", {{-100, 0, 10}, {100, 0, 10}}),
                                         railway_of("b", {{-100, -30, 10}, {100, 30, 10}})});
  const Junction diamond = must(ground.junctions()).at(0);
  EXPECT_EQ(std::pair(diamond.kind, diamond.arms.size()),
            std::pair(Junction::Kind::turnout, std::size_t{4}));
}

TEST_P(Neighbours, TheUpperOfTwoLinesGetsABridgeThatGoesWhenTheLowerDoes) {
  const Snapshot ground = lay_and_drive({railway_of("rail", {{-100, 0, 17}, {100, 0, 17}}),
                                         road_of("road", {{0, -60, 10}, {0, 60, 10}})});
  const SceneHit soffit = must(ground.raycast_scene({{1, 0, 11}, {0, 0, 1}}));
  EXPECT_EQ(std::pair(soffit.feature, soffit.material),
            std::pair(std::string("rail"), std::optional(Built::concrete)));
  EXPECT_THAT(must(ground.junctions()).at(0).features, ElementsAre("rail", "road"));
  EXPECT_THAT(kinds(), ElementsAre(Junction::Kind::overpass));

  must(world.apply(MovePoint{"road", 1, {0, -40}}));
  EXPECT_EQ(world.snapshot().height({0, 0}), 17);
  EXPECT_TRUE(kinds().empty());
  must(world.undo());
  EXPECT_EQ(world.snapshot().height({0, 0}), 10);
  must(world.apply(Remove{"road"}));
  EXPECT_EQ(world.snapshot().height({0, 0}), 17);
}

TEST_P(Neighbours, PiersKeepOffARoad) {
  Corridor viaduct = railway_of("rail", {{-100, 0, 19}, {100, 0, 19}});
  viaduct.spans = {{Span::Kind::bridge, 78, 122}};
  const Snapshot ground = lay_and_drive({road_of("road", {{0, -60, 10}, {0, 60, 10}}), viaduct});
  const SceneHit pier = must(ground.raycast_scene({{0, 0, 12}, {1, 0, 0}}));
  EXPECT_EQ(pier.material, Built::concrete);
  EXPECT_GT(pier.distance, 4.5);
}

TEST_P(Neighbours, ParallelTracksShareABoreAndADeck) {
  must(world.apply(std::vector<Edit>{Raise{{{{100, 0}}, 90}, 35}, Raise{{{{300, 0}}, 70}, -25}}));
  std::vector<Edit> tracks;
  for (const double y : {0, 4}) {
    Corridor track = railway_of(y == 0 ? "up" : "down", {{-100, y, 10}, {400, y, 10}});
    track.automatic_spans.emplace();
    tracks.emplace_back(track);
  }
  const Snapshot ground = lay_and_drive(tracks);
  for (const double x : {100, 300})
    EXPECT_FALSE(ground.raycast_scene({{x, 0, 10.7}, {0, 1, 0}, 4})) << x;
  EXPECT_EQ(must(ground.raycast_scene({{100, 2, 12}, {0, 0, 1}})).material, Built::lining);
}

TEST_P(Neighbours, WhatCannotBeBuiltIsAConflictOfTheRightAmount) {
  for (const auto& [height, kind, amount] :
       {std::tuple(14.0, Conflict::Kind::clearance, 4.78 + 0.55 - 4),
        {10.9, Conflict::Kind::step, 0.9}}) {
    const Snapshot ground = lay({road_of("low", {{-60, 0, 10}, {60, 0, 10}}),
                                 road_of("upper", {{8, -60, height}, {8, 60, height}})});
    const std::vector<Conflict> conflicts = must(ground.conflicts());
    ASSERT_FALSE(conflicts.empty());
    for (const Conflict& conflict : conflicts) {
      EXPECT_EQ(conflict.kind, kind);
      EXPECT_THAT(conflict.features, testing::UnorderedElementsAre("low", "upper"));
      EXPECT_NEAR(conflict.amount, amount, 0.001);
      EXPECT_LT(length(plan(conflict.position) - Vec2{8, 0}), 5);
    }
    const Drive driven = drive(ground);
    EXPECT_FALSE(driven.mishaps.empty());
    EXPECT_EQ(driven.report(true), "");
    EXPECT_TRUE(must(ground.conflicts(Area{{30, -50}, {90, 50}})).empty());
  }
}

TEST_P(Neighbours, WhatNoTrafficCouldUseIsAConflictToo) {
  using enum Conflict::Kind;
  const Corridor main = railway_of("main", {{-60, 0, 10}, {0, 0, 10}});
  Corridor narrow = railway_of("other", {{0, 0, 10}, {60, 0, 10}});
  narrow.gauge = 1;
  const std::vector<std::tuple<Corridor, Conflict::Kind, double>> cases{
      {narrow, rails, (1.435 - 1) / 2},
      {railway_of("other", {{-30, 0, 10}, {-30, 60, 10}}), rails, 1.435},
      {railway_of("other", {{-60, 2.7, 10}, {0, 2.7, 10}}), overlap, 1.435 + 1.6 - 2.7},
      {road_of("other", {{-60, 4.5, 13}, {0, 4.5, 13}}, 6), clearance, 6.4 - 3},
      {railway_of("other", {{-60, -50, 10.7}, {0, 50, 10.7}}), ramp, 0.25}};
  for (const auto& [other, kind, amount] : cases) {
    const std::vector<Conflict> conflicts = must(lay({main, other}).conflicts());
    ASSERT_FALSE(conflicts.empty()) << name_of(kind);
    EXPECT_EQ(std::ranges::count(conflicts, kind, &Conflict::kind), conflicts.size());
    EXPECT_NEAR(std::ranges::max(conflicts, {}, &Conflict::amount).amount, amount,
                kind == ramp ? 0.1 : 0.002);
  }
}

TEST_P(Neighbours, AConflictInTwoAreasIsListedOnce) {
  const Snapshot ground = lay(
      {road_of("low", {{-60, 8, 10}, {60, 8, 10}}), road_of("high", {{8, -60, 13}, {8, 60, 13}})});
  const Area about{{-20, -20}, {20, 20}};
  const Area away{{40, 40}, {90, 90}};
  EXPECT_EQ(must(ground.conflicts_in(std::array{about, away, grown(about, 5)})).size(), 1);
  EXPECT_TRUE(must(ground.conflicts_in(std::array{away})).empty());
}

TEST_P(Neighbours, ALineOverATunnelMustClearItsBore) {
  Corridor low = road_of("low", {{-60, 0, 1}, {60, 0, 1}});
  low.spans = {{Span::Kind::tunnel, 30, 90}};
  const Conflict conflict =
      must(lay({low, road_of("high", {{0, -50, 6.5}, {0, 50, 6.5}})}).conflicts()).at(0);
  EXPECT_EQ(conflict.kind, Conflict::Kind::clearance);
  const double enough = 6.5 + conflict.amount;
  const Snapshot ground =
      lay_and_drive({low, road_of("high", {{0, -50, enough}, {0, 50, enough}})});
  for (int x = -9; x <= 9; ++x) {
    EXPECT_EQ(must(ground.raycast_scene({{x + 0.3, 0.2, 2}, {0, 0, 1}})).material, Built::lining)
        << x;
  }
}

TEST_P(Neighbours, ACrossoverIsTwoTurnouts) {
  Corridor both = railway_of("both", {{-80, 0, 10}, {80, 0, 10}});
  both.tracks = 2;
  lay_and_drive({both, railway_of("across", {{-20, -2, 10}, {20, 2, 10}})});
  EXPECT_THAT(kinds(), ElementsAre(Junction::Kind::turnout, Junction::Kind::turnout));
}

TEST_P(Neighbours, ABridgeAlongARoadStandsAstrideIt) {
  Corridor high = railway_of("high", {{-90, 0, 19}, {90, 0, 19}});
  high.spans = {{Span::Kind::bridge, 6, 174}};
  const Snapshot ground = lay_and_drive({high, road_of("low", {{-70, 0, 10}, {70, 0, 10}})});
  for (const double side : {1, -1}) {
    const SceneHit leg = must(ground.raycast_scene({{0, 0, 12}, {0, side, 0}}));
    EXPECT_EQ(std::pair(leg.feature, leg.material),
              std::pair(high.name, std::optional(Built::concrete)));
    EXPECT_NEAR(leg.distance, 3.5 + 1.7, 0.5);
  }
}

TEST_P(Neighbours, APlatformIsAtItsHeightUpToItsEdge) {
  lay_and_drive({railway_of("rail", {{-60, 0, 10}, {60, 0, 10}}),
                 Plate{.name = "platform",
                       .polygon = {{-30, 1.7}, {30, 1.7}, {30, 12}, {-30, 12}},
                       .height = 11,
                       .reach = 0}});
  for (const double y : {1.8, 4.0, 7.0, 11.9})
    EXPECT_NEAR(seen_from_above({0, y}).position.z, 11, 0.025) << y;
}

INSTANTIATE_TEST_SUITE_P(InEitherOrder, Neighbours, testing::Bool());

}  // namespace
}  // namespace berm::test
