#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

Corridor winding(int corners) {
  Corridor line{.name = "line", .curve_radius = 300, .transition = 30};
  for (int i = 0; i <= corners; ++i)
    line.points.push_back({i * 250.0, (i % 2) * 70.0, 2.0 + i % 3});
  line.sections = {{100}, {2000}, {2100, {.half_width = 9, .ditch = {1, 1}}}};
  line.cant = {{2300, 0}, {2350, 0.06}, {2400, 0}};
  line.spans = {{Span::Kind::tunnel, 1800, 1950}, {Span::Kind::bridge, 2600, 2700}};
  return line;
}

TEST(MovePoint, LeavesAllBeyondWhereItStandsAndReportsOnlyTheStretchThatMoved) {
  World world = flat_world(20);
  must(world.apply(winding(12)));
  const Snapshot before = world.snapshot();
  Cursor cursor{.bits = changed::heights, .entries = Cursor::Entries::full_detail};
  ASSERT_FALSE(world.changes_since(cursor).empty());
  must(world.apply(MovePoint{"line", 2, {510, -75.678}}));
  const Snapshot after = world.snapshot();

  const double longer = after.features()[0].length - before.features()[0].length;
  EXPECT_GT(longer, 20);
  EXPECT_NEAR(after.features()[0].spans[0].from, 1800 + longer, 0.000501);
  EXPECT_EQ(must(after.corridor("line")).points[2], (Vec3{510, -75.678, 4}));
  const Window beyond{1000, -60, 2100, 200};
  EXPECT_EQ(posts_of(after, beyond), posts_of(before, beyond));
  EXPECT_EQ(must(after.quantities("line")).hole_cells, must(before.quantities("line")).hole_cells);
  const std::vector<Change> changes = world.changes_since(cursor);
  ASSERT_FALSE(changes.empty());
  for (const Change& change : changes) EXPECT_LT(change.area.max.x, 1000);
  must(world.undo());
  EXPECT_EQ(world.hash(), before.hash());
}

TEST(MovePoint, LayingTheLineAgainAsItIsShownChangesNothing) {
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    World world = flat_world(5);
    Corridor line = winding(12);
    if (seed % 2 == 0) line.profile = Profile{.max_grade = 0.05};
    if (seed >= 2) line.equations = {{1500, 1400}};
    must(world.apply(line));
    for (int move = 0; move < 4; ++move) {
      const auto index = static_cast<std::size_t>(random.whole(0, 11));
      must(world.apply(
          MovePoint{"line", index, plan(line.points[index]) + random.in({{-9, -9}, {9, 9}})}));
      Corridor shown = must(world.snapshot().corridor("line"));
      EXPECT_FALSE(must(world.apply(shown)).changed) << seed;
      shown.spans[0].to += 0.001;
      EXPECT_TRUE(must(world.apply(shown)).changed);
      must(world.undo());
    }
  }
}

TEST(MovePoint, GivesTheGroundThatAReplicaWorksOutAfreshAndJournalsAllThatDiffers) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    World world = preset_world("hills");
    World replica = preset_world("hills");
    Corridor line = winding(12);
    if (seed % 2 == 0) line.profile = Profile{.max_grade = 0.05};
    if (seed % 3 == 0) line.equations = {{1500, 1400}};
    must(world.apply(line));
    const Window all{-100, -200, 3200, 450};
    std::vector<std::int32_t> was = posts_of(world.snapshot(), all);
    Cursor cursor{.bits = changed::heights, .entries = Cursor::Entries::full_detail};
    ASSERT_FALSE(world.changes_since(cursor).empty());
    const auto index = static_cast<std::size_t>(seed < 2 ? 12 * seed : random.whole(5, 11));
    must(world.apply(
        MovePoint{"line", index, plan(line.points[index]) + random.in({{-40, -40}, {40, 40}})}));

    repair(replica, world.snapshot());
    EXPECT_EQ(replica.hash(), world.hash());
    const std::vector<std::int32_t> is = posts_of(world.snapshot(), all);
    ASSERT_EQ(posts_of(replica.snapshot(), all), is) << seed;
    const std::vector<Change> changes = world.changes_since(cursor);
    for (int i = 0; i < std::ssize(is); ++i) {
      const Vec2 at{-100.0 + i % all.width, std::floor(1.0 * i / all.width) - 200};
      const auto covers = [&](const Change& change) { return holds(change.area, at); };
      ASSERT_TRUE(is[i] == was[i] || std::ranges::any_of(changes, covers)) << seed;
    }
  }
}

TEST(MovePoint, DrawingOutEitherEndLeavesASpanOnItsGround) {
  World world = flat_world(20);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 4}, {400, 0, 4}},
                            .spans = {{Span::Kind::tunnel, 100, 300}}}));
  must(world.apply(MovePoint{"line", 1, {900, 0}}));
  must(world.apply(MovePoint{"line", 0, {-50, 0}}));
  const Span span = world.snapshot().features()[0].spans[0];
  EXPECT_EQ(std::pair(span.from, span.to), std::pair(150.0, 350.0));
}

TEST(MovePoint, CuttingAnEndOffLeavesTheLevelsOfTheRestAndRefusesToCutASpan) {
  World world = flat_world(20);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 0}, {400, 0, 0}},
                            .levels = {{0, 0}, {100, 1}, {300, 9}, {400, 10}},
                            .spans = {{Span::Kind::bridge, 200, 240}}}));
  must(world.apply(MovePoint{"line", 1, {250, 0}}));
  must(world.apply(MovePoint{"line", 0, {150, 0}}));
  EXPECT_EQ(std::pair(world.snapshot().height({150, 0}), world.snapshot().height({250, 0})),
            std::pair(std::optional(3.0), std::optional(7.0)));
  EXPECT_THAT(refusal(world.apply(MovePoint{"line", 1, {220, 0}})),
              HasSubstr("span 50..90 is not on the line"));
  EXPECT_THAT(must(world.apply(MovePoint{"line", 1, {900, 0}})).warnings,
              testing::ElementsAre(HasSubstr("beyond its levels")));
}

TEST(MovePoint, ShortensVerticalCurvesWithTheirStretch) {
  World world = flat_world(20);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 0}, {200, 150, 0}, {400, 0, 0}},
                            .levels = {{0, 4}, {150, 7, 150}, {300, 4, 150}, {500, 6}}}));
  must(world.apply(MovePoint{"line", 1, {200, 0}}));
  EXPECT_NEAR(must(world.snapshot().corridor("line")).levels[1].curve_length, 120, 0.0011);
}

TEST(MovePoint, IsRefusedWithTheCause) {
  World world = flat_world(20);
  Corridor line = winding(12);
  line.levels = {{0, 5}};
  must(world.apply(line));
  const Hash hash = world.hash();
  EXPECT_THAT(refusal(world.apply(MovePoint{"line", 13})), HasSubstr("points are 0 to 12"));
  EXPECT_THAT(refusal(world.apply(MovePoint{"line", 1, {0, 0}})),
              HasSubstr("index 0 is there already"));
  EXPECT_THAT(refusal(world.apply(MovePoint{"line", 1, {NAN, 0}})), HasSubstr("finite"));
  EXPECT_THAT(refusal(world.apply(MovePoint{"line", 1, {9, 9}, 3})), HasSubstr("by station"));
  EXPECT_THAT(refusal(world.apply(MovePoint{"lnie", 1})), HasSubstr("\"line\""));
  EXPECT_EQ(world.hash(), hash);
}

TEST(Corridor, LaidAgainAsTheSnapshotGivesItIsTheSameContent) {
  World world = preset_world("hills");
  Corridor line = winding(12);
  line.profile = Profile{};
  line.equations = {{1000, 1200}};
  line.bends = {{3, 150, 0}};
  must(world.apply(line));
  const Hash hash = world.hash();
  must(world.apply(must(world.snapshot().corridor("line"))));
  EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace berm::test
