#include <algorithm>
#include <cmath>
#include <set>

#include "base/vectors.hpp"
#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

const Opening worked_opening{2.25, 12.5, 20, 6, {{4, 0}, {4, 4}, {0, 7}, {-4, 4}, {-4, 0}}};
const Corridor worked_tunnel{
    .name = "line",
    .points = {{0, 0, 4}, {260, 0, 4}},
    .spans = {{Span::Kind::tunnel, 100, 160, worked_opening, worked_opening}}};

World world_with(const Corridor& corridor, double height = 20, double spacing = 1) {
  World world = flat_world(height, spacing);
  must(world.apply(corridor));
  return world;
}

TEST(Tunnels, TheWorkedOneHasItsHeightsHolesAndWalls) {
  const Snapshot ground = world_with(worked_tunnel).snapshot();
  for (const auto& [x, y, z] :
       {Vec3{99, 0, 4}, {100, 0, 20}, {99, 5, 4.667}, {99, 7, 20}, {90, 16, 12}, {90, 18, 20}}) {
    EXPECT_EQ(ground.height({x, y}), z);
    EXPECT_EQ(ground.height({260 - x, -y}), z);
  }
  std::set<std::pair<double, double>> holes{{98.5, -4.5}, {98.5, 4.5}};
  for (int i = 0; i < 10; ++i) holes.emplace(99.5, i - 4.5);
  for (int i = 0; i < 20 * 20; ++i) {
    const Vec2 at{90.5 + i % 20, std::floor(i / 20.0) - 9.5};
    ASSERT_EQ(must(ground.sample(at)).hole, holes.contains({at.x, at.y})) << at.x << ", " << at.y;
  }
  EXPECT_EQ(must(ground.quantities("line")).hole_cells, 24);
  EXPECT_TRUE(ground.visible({0, 0, 6}, {260, 0, 6}));
  EXPECT_NEAR(must(ground.raycast({{50, 5.5, 6}, {1, 0, 0}})).position.x, 99.5, 0.5);

  std::multiset<std::pair<Wall::Kind, double>> walls;
  for (const Wall& wall : must(ground.walls("line"))) walls.emplace(wall.kind, wall.max_height);
  EXPECT_EQ(walls.count({Wall::Kind::face, 16}), 2);
  EXPECT_EQ(walls.count({Wall::Kind::portal_fold, 16 - 2.25 / 1.5}), 4);
  EXPECT_EQ(walls.size(), 6);
}

/// The manual's rules for one straight line with one span, a post or a cell at a time.
struct PlainSpan {
  Corridor corridor;
  Vec2 along = plan(corridor.points[1] - corridor.points[0]) *
               (1 / length(plan(corridor.points[1] - corridor.points[0])));
  Span span = corridor.spans[0];

  Vec2 local(Vec2 at) const {
    return {dot(at - plan(corridor.points[0]), along), cross(along, at - plan(corridor.points[0]))};
  }
  double floor_at(double station) const {
    return std::lerp(corridor.points[0].z, corridor.points[1].z,
                     station / local(plan(corridor.points[1])).x);
  }

  /// The nearer opening, and how far a station is beyond its facade.
  std::pair<Opening, double> opening_at(double station) const {
    const bool is_entry = station < (span.from + span.to) / 2;
    const Opening opening = (is_entry ? span.entry : span.exit).value_or(Opening{});
    return {opening, opening.facade_offset + (is_entry ? station - span.from : span.to - station)};
  }

  double height(Vec2 at, double ground) const {
    const auto [station, lateral] = local(at);
    const double half_width = corridor.half_width[lateral >= 0 ? 0 : 1];
    const double gap = std::max(0.0, std::abs(lateral) - half_width);
    const auto [opening, beyond] = opening_at(station);
    const double overhang = std::max(0.0, opening.head_width / 2 - half_width);
    const double cap = opening.fold == 0 ? HUGE_VAL
                                         : std::lerp(overhang, corridor.reach,
                                                     std::clamp(-beyond / opening.fold, 0.0, 1.0));
    if ((station >= span.from && station <= span.to) || gap > std::min(corridor.reach, cap))
      return ground;
    return std::clamp(ground, floor_at(station) - gap / corridor.fill_slope,
                      floor_at(station) + gap / corridor.cut_slope);
  }

  /// The outline is a gable: 5 m high at 4 and at -3, and 8 m at 0.
  double roof_at(Vec2 at) const {
    const auto [station, lateral] = local(at);
    return floor_at(station) +
           (lateral > 0 ? 8 - std::min(lateral, 4.0) * 0.75 : 8 + std::max(lateral, -3.0));
  }

  bool dips_into_bore(Vec2 centre, const Snapshot& ground) const {
    for (int sample = 0; sample < 25; ++sample) {
      const Vec2 at = centre + Vec2{sample % 5 - 2.0, std::floor(sample / 5.0) - 2} * 0.25;
      if (local(at).y > -3 && local(at).y < 4 && must(ground.height(at)) < roof_at(at)) return true;
    }
    return false;
  }

  bool is_hole(Vec2 centre, double lowest, double highest, const Snapshot& ground) const {
    const auto [station, lateral] = local(centre);
    const auto [opening, beyond] = opening_at(station);
    return lateral >= -4 && lateral <= 5 && beyond >= 0.5 && beyond <= opening.depth &&
           highest > floor_at(station) + 0.25 &&
           (lowest < roof_at(centre) || dips_into_bore(centre, ground));
  }
};

Corridor random_spanned(Random& random) {
  const auto mm = [&](double low, double high) {
    return std::round(random.between(low, high) * 1000) / 1000;
  };
  const auto opening = [&] {
    return Opening{mm(0, 4),
                   mm(0, 30),
                   random.whole(0, 3) == 0 ? 0 : mm(1, 40),
                   mm(1, 15),
                   {{4, 0}, {4, 5}, {0, 8}, {-3, 5}, {-3, 0}}};
  };
  const double bearing = random.between(0, 7);
  const Vec2 half{std::round(250 * std::cos(bearing)), std::round(250 * std::sin(bearing))};
  Span span{Span::Kind::bridge, mm(200, 230), mm(270, 300)};
  if (random.whole(0, 3) > 0) span = {Span::Kind::tunnel, span.from, span.to, opening(), opening()};
  return {.name = "line",
          .points = {{100.3 - half.x, 99.1 - half.y, mm(80, 110)},
                     {100.3 + half.x, 99.1 + half.y, mm(80, 110)}},
          .half_width = {mm(1, 7), mm(1, 7)},
          .reach = mm(2, 35),
          .spans = {span},
          .running = Corridor::Running::none};
}

TEST(Spans, FollowThePlainRulesOnAnyBearingWithUnequalSides) {
  Random random(30);
  const Window all{0, 0, 200, 200};
  int hole_count = 0;
  for (int round = 0; round < 24; ++round) {
    const PlainSpan plain{random_spanned(random)};
    World world = sampled_world({.columns = 200, .rows = 200}, rough_height);
    must(world.apply(plain.corridor));
    const std::vector<std::int32_t> posts = posts_of(world.snapshot(), all);
    std::vector<std::uint8_t> holes(all.size());
    must(world.snapshot().read_holes(all, holes));
    for (int i = 0; i < 199 * 200; ++i) {
      const Vec2 at{1.0 * (i % 200), std::floor(i / 200.0)};
      ASSERT_NEAR(posts[i], 1000 * plain.height(at, rough_height(i % 200, i / 200)), 0.501)
          << round << ": " << at.x << ", " << at.y;
      if (at.x == 199) continue;
      const auto [low, high] =
          std::minmax({posts[i], posts[i + 1], posts[i + 200], posts[i + 201]});
      ASSERT_EQ(holes[i] != 0,
                plain.is_hole(at + Vec2{0.5, 0.5}, low / 1000.0, high / 1000.0, world.snapshot()))
          << round << ": " << at.x << ", " << at.y;
      hole_count += holes[i];
    }
  }
  EXPECT_GT(hole_count, 500);
}

TEST(Spans, ALoopPassesOverItsOwnTunnel) {
  const Snapshot ground =
      world_with(
          {.name = "loop",
           .points = {{0, 0, 4}, {300, 0, 4}, {300, 150, 12}, {130, 150, 18}, {130, -100, 18}},
           .spans = worked_tunnel.spans})
          .snapshot();
  EXPECT_EQ(ground.height({130, 0}), 18);
  EXPECT_EQ(ground.height({145, 0}), 20);
  EXPECT_TRUE(ground.visible({0, 0, 6}, {260, 0, 6}));
}

TEST(Tunnels, SculptingOverAFaceChangesItsHolesAndTheJournalSaysSo) {
  World world = world_with(worked_tunnel);
  EXPECT_FALSE(must(world.snapshot().sample({102.5, 0.5})).hole);
  Cursor cursor{world.snapshot().sequence(), changed::holes};
  must(world.apply(Flatten{hard({103, 0}, 3), 9}));
  EXPECT_TRUE(must(world.snapshot().sample({102.5, 0.5})).hole);
  const std::vector<Change> changes = world.changes_since(cursor);
  ASSERT_FALSE(changes.empty());
  EXPECT_EQ(std::pair(changes[0].cause, int{changes[0].bits}), std::pair(Cause::sculpt, 13));
}

/// The ground and the structures about a point.
std::vector<Triangle> scene_about(const Snapshot& ground, Vec2 at, double radius) {
  std::vector<Triangle> triangles;
  const Area area = grown({at, at}, radius);
  const auto tile = [&](double metres) {
    return static_cast<std::int32_t>(std::floor(metres / ground.grid().spacing / tile_cells));
  };
  for (std::int32_t y = tile(area.min.y); y <= tile(area.max.y); ++y) {
    for (std::int32_t x = tile(area.min.x); x <= tile(area.max.x); ++x)
      append_triangles(must(ground.mesh({{x, y}})), triangles);
  }
  std::erase_if(triangles, [&](const Triangle& triangle) {
    return !holds(grown(area, 2 * ground.grid().spacing), plan(triangle[0]));
  });
  for (const Structure& structure : must(ground.structures(area)))
    append_triangles({structure.origin, structure.positions, {}, structure.indices}, triangles);
  return triangles;
}

TEST(Tunnels, UsualOpeningsLeaveTheBoreClearAndNoGapAtAnySpacingBearingAndCover) {
  Random random(31);
  for (const auto& [spacing, cover] :
       {std::pair(0.5, 12.0), {1.0, 20.0}, {1.0, 5.0}, {2.0, 9.0}, {3.0, 30.0}}) {
    const double bearing = random.between(0, 7);
    const Vec3 along{std::cos(bearing), std::sin(bearing), 0};
    const Vec3 left{-along.y, along.x, 0};
    const Snapshot ground = world_with({.name = "line",
                                        .points = {along * -100, along * 160},
                                        .half_width = {6, 6},
                                        .spans = {{Span::Kind::tunnel, 100, 160}}},
                                       cover, spacing)
                                .snapshot();
    for (const double lateral : {-1.5, 0.0, 1.5}) {
      EXPECT_TRUE(ground.visible(along * -40 + left * lateral + Vec3{0, 0, 2},
                                 along * 100 + left * lateral + Vec3{0, 0, 2}))
          << spacing;
    }

    // Whatever looks down at the portal must meet the outside of something, and never look under
    // the ground.
    const std::vector<Triangle> scene = scene_about(ground, {}, 32);
    for (int i = 0; i < 150; ++i) {
      const Vec3 from =
          along * random.between(-22, 12) + left * random.between(-14, 14) + Vec3{0, 0, cover + 8};
      const Vec3 to = along * random.between(-5, 6) + left * random.between(-10, 10) +
                      Vec3{0, 0, random.between(-1, 2)};
      const Hit hit = must(brute_force(scene, {from, to - from, length(to - from) * 1.4}));
      const bool in_bore =
          std::abs(dot(hit.position, left)) < 6.01 && hit.position.z > -0.1 && hit.position.z < 7.9;
      ASSERT_TRUE(in_bore || hit.position.z > must(ground.height(plan(hit.position))) - 0.01)
          << spacing << ", ray " << i;
    }
  }
}

TEST(Bridges, EndTheirEmbankmentsSquareAndStandOnPiersThatReachTheGround) {
  const Snapshot ground = world_with({.name = "line",
                                      .points = {{0, 0, 10}, {300, 0, 10}},
                                      .spans = {{Span::Kind::bridge, 100, 184}}},
                                     0)
                              .snapshot();
  EXPECT_EQ(ground.height({99, 8}), 8);
  EXPECT_EQ(ground.height({100, 0}), 0);
  EXPECT_EQ(ground.height({185, 0}), 10);
  const std::vector<Wall> walls = must(ground.walls("line"));
  ASSERT_EQ(walls.size(), 2);
  EXPECT_EQ(std::tuple(walls[1].kind, walls[1].from, walls[1].max_height),
            std::tuple(Wall::Kind::abutment, 184, 10));
  const std::vector<Triangle> scene = scene_about(ground, {142, 0}, 40);
  EXPECT_NEAR(must(brute_force(scene, {{140, 3.5, 50}})).position.z, 10, 0.05);
  EXPECT_NEAR(must(brute_force(scene, {{140, 0, 0.1}, {1, 0, 0}})).position.x, 155, 1e-3);
}

TEST(Spans, AreSavedAndBadOnesAreRefusedByTheirStations) {
  const Scratch folder;
  World world = world_with(worked_tunnel);
  must(world.save_as(folder / "w.berm"));
  const Snapshot again = must(World::open(folder / "w.berm")).snapshot();
  EXPECT_EQ(again.hash(), world_with(worked_tunnel).hash());
  EXPECT_EQ(again.features().at(0).spans, worked_tunnel.spans);

  constexpr auto tunnel = Span::Kind::tunnel;
  const std::vector<std::pair<std::vector<Span>, const char*>> cases{
      {{{tunnel, 210, 190}}, "span 210..190 ends before it starts"},
      {{{tunnel, 90, 150}, {tunnel, 10, 100}}, "span 10..100 overlaps span 90..150"},
      {{{tunnel, 200, 300}}, "0 to 260"},
      {{{tunnel, NAN, 5}}, "not on the line"},
      {{{tunnel, 5, 9, Opening{.outline = {{0, 5}}}}},
       "entry of span 5..9: \"outline\" has 1 point"},
      {{{tunnel, 5, 9, {}, Opening{.outline = {{-4, 0}, {0, 5}, {4, 0}}}}},
       "exit of span 5..9: \"outline\" runs clockwise"},
      {{{Span::Kind::bridge, 5, 9, worked_opening}}, "only a tunnel has openings"}};
  Corridor corridor = worked_tunnel;
  for (const auto& [spans, cause] : cases) {
    corridor.spans = spans;
    EXPECT_THAT(refusal(world.apply(corridor)), HasSubstr(cause));
  }
  corridor.spans = {{Span::Kind::bridge, 5, 9}};
  EXPECT_THAT(must(world.apply(corridor)).warnings,
              testing::ElementsAre(HasSubstr("16.0 m above the bridge 5..9")));
  Opening close = worked_opening;
  close.facade_offset = 0.5;
  corridor.spans = {{tunnel, 100, 160, close}};
  EXPECT_THAT(must(world.apply(corridor)).warnings,
              testing::ElementsAre(HasSubstr("may block the bore")));
}

}  // namespace
}  // namespace berm::test
