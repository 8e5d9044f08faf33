#include <cmath>
#include <numbers>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using Kind = InstanceType::Kind;
using Mode = InstanceType::Mode;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr double degree = std::numbers::pi / 180;

/// An embankment 4 m high on ground at 10 m: its formation reaches 4 m aside, and its toes 12 m.
Corridor bank(double y, std::string name = "line") {
  return {.name = std::move(name), .points = {{-100, y, 14}, {100, y, 14}}};
}

/// A plane through (0, 0, 10) that rises to the east.
Ramp incline(double degrees) {
  const double rise = 20 * std::tan(degrees * degree);
  return {{-20, 0, 10 - rise}, {20, 0, 10 + rise}, 15, 1};
}

struct Trial {
  std::string name;
  Edit edit;
  /// What it does to ground at 10 m, at (0.5, 0.5).
  double height;
  std::optional<Unfit> reason{};
};

std::vector<Trial> causes() {
  const Brush brush = hard({0, 0}, 8);
  return {{"raise", Raise{brush, 2.5}, 12.5},
          // The tent's weights are 3, 2 and 1, and a step of 0.9 m stands at x = 3.
          {"smooth", Smooth{brush}, 10.05},
          {"flatten", Flatten{brush, 7}, 7},
          {"paint", Paint{brush, "rock"}, 10},
          {"hole", Hole{brush}, 10, Unfit::hole},
          {"plate", Plate{"yard", {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}, 11}, 11, Unfit::feature},
          {"corridor", bank(0), 14, Unfit::feature},
          {"import", HostImport{{{62, 62, 6, 6}, std::vector<std::int32_t>(36, 9'250)}}, 9.25},
          {"ramp", incline(45), 10.5, Unfit::slope}};
}

class EachKindAndMode : public testing::TestWithParam<std::tuple<Kind, Mode>> {
 protected:
  static World stepped_world() {
    return sampled_world({.origin = {-64, -64}, .columns = 129, .rows = 129},
                         [](std::int64_t x, std::int64_t /*y*/) { return x < 67 ? 10 : 10.9; });
  }
};

TEST_P(EachKindAndMode, FollowsEachCauseAndComesBackThroughUndoRedoAndPatches) {
  const auto [kind, mode] = GetParam();
  for (const Trial& cause : causes()) {
    SCOPED_TRACE(cause.name);
    World world = stepped_world();
    must(world.apply(InstanceType{.name = "thing", .kind = kind, .mode = mode, .max_slope = 35}));
    const InstanceId id = place(world, "thing", {.at = {0.5, 0.5}, .offset = 0.25, .heading = 30});
    const Snapshot before = world.snapshot();
    Cursor cursor{before.sequence(), changed::instances};

    const Applied applied = must(world.apply(cause.edit));
    const Instance after = must(world.snapshot().instance(id));
    const std::optional<Unfit> reason = mode == Mode::fixed ? std::nullopt : cause.reason;
    EXPECT_NEAR(after.position.z, (mode == Mode::follow ? cause.height : 10) + 0.25, 1e-9);
    EXPECT_EQ(after.hidden, kind == Kind::actor ? std::nullopt : reason);
    EXPECT_EQ(applied.stranded, (kind == Kind::actor && reason ? std::vector{Stranded{id, *reason}}
                                                               : std::vector<Stranded>()));

    InstanceChanges expected;
    if (after.hidden) expected.hidden = {id};
    if (!after.hidden && mode == Mode::follow && cause.height != 10) expected.moved = {id};
    EXPECT_EQ(must(world.snapshot().instance_changes(before)), expected);
    EXPECT_EQ(world.changes_since(cursor).size(), expected == InstanceChanges{} ? 0 : 1);

    World replica = stepped_world();
    must(replica.apply_patch(must(world.patch_since(0))));
    EXPECT_EQ(must(replica.snapshot().instance(id)), after);
    must(world.undo());
    EXPECT_EQ(must(world.snapshot().instance(id)), must(before.instance(id)));
    EXPECT_EQ(world.hash(), before.hash());
    must(world.redo());
    EXPECT_EQ(must(world.snapshot().instance(id)), after);
  }
}

INSTANTIATE_TEST_SUITE_P(Instances, EachKindAndMode,
                         testing::Combine(testing::Values(Kind::foliage, Kind::mesh, Kind::actor),
                                          testing::Values(Mode::follow, Mode::hide_only,
                                                          Mode::fixed)));

class Following : public testing::Test {
 protected:
  Following() { must(world.apply(pine)); }

  InstanceId plant(Vec2 at) { return place(world, "pine", {at}); }
  Instance find(InstanceId id) { return must(world.snapshot().instance(id)); }
  std::optional<Unfit> hidden(InstanceId id) { return find(id).hidden; }

  InstanceType pine{.name = "pine", .max_slope = 35, .clear_margin = 2};
  World world = flat_world(10);
};

TEST_F(Following, AnAlignedInstanceLeansUpToItsGreatestTiltAndKeepsItsHeading) {
  must(
      world.apply(std::vector<Edit>{InstanceType{.name = "free", .align = true},
                                    InstanceType{.name = "stiff", .align = true, .max_tilt = 10}}));
  const InstanceId free = place(world, "free", {.heading = 60});
  const InstanceId stiff = place(world, "stiff", {.heading = 60});
  const InstanceId upright = plant({1, 1});
  must(world.apply(incline(std::atan(0.5) / degree)));
  for (const auto& [id, tilt] :
       {std::pair(free, std::atan(0.5)), {stiff, 10 * degree}, {upright, 0}}) {
    const Instance instance = find(id);
    EXPECT_LT(length(instance.up - Vec3{-std::sin(tilt), 0, std::cos(tilt)}), 1e-9);
    EXPECT_NEAR(dot(instance.up, instance.forward), 0, 1e-12);
    EXPECT_NEAR(std::atan2(instance.forward.y, instance.forward.x), id == upright ? 0 : 60 * degree,
                1e-9);
  }
}

TEST_F(Following, AFixedInstanceKeepsTheLeanThatItWasPlacedWith) {
  must(world.apply(incline(45)));
  must(world.apply(InstanceType{.name = "rock", .mode = Mode::fixed, .align = true}));
  const InstanceId id = place(world, "rock", {.heading = 125});
  const Instance placed = find(id);
  EXPECT_LT(length(placed.up - normalized({-1, 0, 1})), 2e-4);
  must(world.apply(Flatten{hard({0, 0}, 30), 3}));
  EXPECT_EQ(find(id), placed);
}

TEST_F(Following, AMeshHasAFullTransform) {
  must(world.apply(InstanceType{.name = "beam", .kind = Kind::mesh}));
  const Instance beam =
      find(place(world, "beam", {.heading = 90, .pitch = 90, .roll = 90, .scale = {100, 0.5, 2}}));
  EXPECT_LT(length(beam.forward - Vec3{0, 0, -1}), 1e-12);
  EXPECT_LT(length(beam.up - Vec3{1, 0, 0}), 1e-12);
  EXPECT_EQ(beam.scale, (Vec3{100, 0.5, 2}));
}

TEST_F(Following, AFeatureClearsItsFormationItsBattersAndTheMargin) {
  const InstanceId on_batter = plant({0, 8});
  const InstanceId in_margin = plant({0, -13.9});
  const InstanceId beyond = plant({0, 14.1});
  must(world.apply(bank(0)));
  EXPECT_EQ(hidden(on_batter), Unfit::feature);
  EXPECT_EQ(hidden(in_margin), Unfit::feature);
  EXPECT_EQ(hidden(beyond), std::nullopt);
}

TEST_F(Following, AMarginReachesIntoATileThatTheFeatureDoesNot) {
  pine.clear_margin = 90;
  must(world.apply(pine));
  const InstanceId near = plant({0, 101});
  const InstanceId far = plant({0, 103});
  must(world.apply(bank(0)));
  EXPECT_EQ(hidden(near), Unfit::feature);
  EXPECT_EQ(hidden(far), std::nullopt);
}

TEST_F(Following, AFormationThatMovesNoPostOfACoarseGridStillClears) {
  world = flat_world(14, 50);
  must(world.apply(pine));
  const InstanceId on_track = plant({0, 12});
  const InstanceId beside = plant({0, 18.5});
  Corridor bare = bank(12);
  bare.running = Corridor::Running::none;
  must(world.apply(bare));
  EXPECT_EQ(hidden(on_track), Unfit::feature);
  EXPECT_EQ(hidden(beside), std::nullopt);
}

TEST_F(Following, HiddenForTwoReasonsItWaitsForBothToClear) {
  const InstanceId id = plant({0, 0});
  const Instance first = find(id);
  must(world.apply(bank(0)));
  must(world.apply(Hole{hard({0, 0}, 3)}));
  EXPECT_EQ(hidden(id), Unfit::hole);
  must(world.apply(Hole{hard({0, 0}, 3), false}));
  EXPECT_EQ(hidden(id), Unfit::feature);
  const Snapshot before = world.snapshot();
  must(world.apply(Remove{"line"}));
  EXPECT_EQ(find(id), first);
  EXPECT_THAT(must(world.snapshot().instance_changes(before)).returned, ElementsAre(id));
}

TEST_F(Following, HiddenSavedAndReopenedItReturnsOnTheGroundAsItThenIs) {
  const Scratch folder;
  const InstanceId id = place(world, "pine", {.offset = -0.2, .heading = 77, .scale = {2, 2, 2}});
  Instance expected = find(id);
  must(world.apply(std::vector<Edit>{bank(0), Raise{hard({0, 0}, 40), 1}}));
  must(world.save_as(folder / "w.berm"));
  world = must(World::open(folder / "w.berm"));
  EXPECT_EQ(hidden(id), Unfit::feature);
  must(world.apply(Remove{"line"}));
  expected.position.z = 10.8;
  EXPECT_EQ(find(id), expected);
}

TEST_F(Following, AFeatureThatMovesGivesOneBackAndTakesAnother) {
  const InstanceId south = plant({0, 0});
  const InstanceId north = plant({0, 200});
  must(world.apply(bank(0)));
  const Snapshot before = world.snapshot();
  must(world.apply(bank(200)));
  EXPECT_EQ(must(world.snapshot().instance_changes(before)),
            (InstanceChanges{.hidden = {north}, .returned = {south}}));
}

TEST_F(Following, ATreeOnTheHillAboveATunnelStands) {
  world = flat_world(40);
  must(world.apply(pine));
  const InstanceId above = plant({0, 0});
  const InstanceId in_cutting = plant({-80, 0});
  const Instance before = find(above);
  Corridor line = bank(0);
  line.spans = {{Span::Kind::tunnel, 60, 140}};
  must(world.apply(line));
  EXPECT_EQ(find(above), before);
  EXPECT_EQ(hidden(in_cutting), Unfit::feature);
}

TEST_F(Following, ABridgeClearsOnlyWhatWouldReachItsDeck) {
  const InstanceId tall = plant({0, 0});
  const InstanceId sapling = place(world, "pine", {.at = {5, 0}, .scale = {0.2, 0.2, 0.2}});
  must(world.apply(Corridor{.name = "line",
                            .points = {{-100, 0, 22}, {100, 0, 22}},
                            .spans = {{Span::Kind::bridge, 50, 150}}}));
  EXPECT_EQ(hidden(tall), Unfit::feature);
  EXPECT_EQ(hidden(sapling), std::nullopt);
}

TEST_F(Following, ASignOnAnEmbankmentStaysUntilThatFeatureChanges) {
  const InstanceId sign =
      must(world.apply(std::vector<Edit>{bank(0), Place{"pine", {{{0, 3}}}}})).placed.at(0);
  must(world.apply(std::vector<Edit>{Raise{hard({0, 0}, 30), 1}, bank(40, "other"), bank(0)}));
  EXPECT_EQ(hidden(sign), std::nullopt);
  must(world.apply(bank(1, "other")));
  EXPECT_EQ(hidden(sign), Unfit::feature);
  must(world.apply(Remove{"other"}));
  EXPECT_EQ(hidden(sign), std::nullopt);
  must(world.apply(bank(0.5)));
  EXPECT_EQ(hidden(sign), Unfit::feature);
}

TEST_F(Following, AFeatureThatIsRenamedOrChangedFarAwayIsTheSameFeature) {
  const Corridor line{.name = "line",
                      .points = {{-100, 0, 14}, {400, 0, 14}, {900, 0, 14}, {1400, 0, 14}}};
  const InstanceId sign =
      must(world.apply(std::vector<Edit>{line, Place{"pine", {{{0, 3}}}}})).placed.at(0);
  must(world.apply(std::vector<Edit>{Rename{"line", "main"}, Raise{hard({0, 0}, 30), 1}}));
  EXPECT_EQ(hidden(sign), std::nullopt);
  must(world.apply(bank(1, "other")));
  EXPECT_EQ(hidden(sign), Unfit::feature);
  must(world.apply(Rename{"main", "line"}));
  must(world.apply(MovePoint{"line", 3, {1400, 50}}));
  must(world.apply(Remove{"other"}));
  EXPECT_EQ(hidden(sign), std::nullopt);
}

TEST_F(Following, ABatterThatSpreadsOverATreeHidesIt) {
  const InstanceId id = plant({0, 18});
  must(world.apply(bank(0)));
  must(world.apply(Raise{hard({0, 0}, 60), -5}));
  EXPECT_EQ(hidden(id), Unfit::feature);
  must(world.apply(Raise{hard({0, 0}, 60), 5}));
  EXPECT_EQ(hidden(id), std::nullopt);
}

TEST_F(Following, OneThatWasPlacedOnUnfitGroundIsHiddenOnlyIfThatGetsWorse) {
  must(world.apply(std::vector<Edit>{incline(50), Hole{hard({0, 0}, 3)}}));
  const InstanceId id = plant({0.5, 0.2});
  must(world.apply(std::vector<Edit>{Raise{hard({0, 0}, 40), 1}, Hole{hard({0, 0}, 6)}}));
  EXPECT_EQ(hidden(id), std::nullopt);
  must(world.apply(incline(60)));
  EXPECT_EQ(hidden(id), Unfit::slope);
  must(world.apply(incline(50)));
  EXPECT_EQ(hidden(id), std::nullopt);
}

TEST_F(Following, AnActorIsReportedAndLoggedUnlessTheGameHidesThem) {
  std::string log;
  world = must(World::create({}, {.log = [&](std::string_view line) { log += line; }}));
  must(world.apply(InstanceType{.name = "cow", .kind = Kind::actor}));
  const InstanceId cow = place(world, "cow", {});
  EXPECT_THAT(must(world.apply(Hole{hard({0, 0}, 3)})).stranded,
              ElementsAre(Stranded{cow, Unfit::hole}));
  EXPECT_THAT(log, AllOf(HasSubstr(std::to_string(cow)), HasSubstr("hole")));
  EXPECT_EQ(hidden(cow), std::nullopt);
  EXPECT_THAT(must(world.apply(bank(0), {.hide_actors = true})).stranded, IsEmpty());
  EXPECT_EQ(hidden(cow), Unfit::feature);
  must(world.apply(Remove{"line"}));
  EXPECT_EQ(hidden(cow), std::nullopt);
}

TEST_F(Following, TheRecordHasNothingForAMoveAndLittleForAHiding) {
  World bare = flat_world(10);
  must(world.apply(Scatter{{"pine", 2}, {{-100, -100}, {100, 100}}}));
  const auto growth = [](World& of, const Edit& edit) {
    const std::size_t before = of.history().bytes;
    must(of.apply(edit));
    return of.history().bytes - before;
  };
  const Raise swell{{{{0, 0}}, 90, 0}, 1};
  EXPECT_EQ(growth(world, swell), growth(bare, swell));
  for (const Edit& edit : std::vector<Edit>{Hole{hard({70, 70}, 1.5)}, bank(0), Remove{"line"}}) {
    const Snapshot before = world.snapshot();
    const std::size_t bytes = growth(world, edit) - growth(bare, edit);
    const InstanceChanges changes = must(world.snapshot().instance_changes(before));
    EXPECT_GT(bytes, 0);
    EXPECT_LE(bytes, 64 * (changes.hidden.size() + changes.returned.size()));
  }
}

/// Rough ground, with some of every sort on it.
class Woods : public testing::Test {
 protected:
  static constexpr Area area{{0, 0}, {127, 127}};

  Woods() {
    for (const Mode mode : {Mode::follow, Mode::hide_only, Mode::fixed}) {
      const std::string name = std::to_string(static_cast<int>(mode));
      must(world.apply(std::vector<Edit>{InstanceType{.name = name,
                                                      .mode = mode,
                                                      .align = true,
                                                      .max_tilt = 30,
                                                      .max_slope = 75,
                                                      .clear_margin = 1},
                                         Scatter{{.type = name, .spacing = 7, .lean = 5}, area}}));
    }
  }

  std::vector<Instance> all() { return must(world.snapshot().instances(area)); }

  World world = sampled_world({.columns = 128, .rows = 128}, rough_height);
  Random random{4};
};

TEST_F(Woods, AThousandEditsThatSumToNothingLeaveNoDrift) {
  const std::pair first(all(), world.hash());
  std::vector<Raise> raises;
  raises.reserve(500);
  for (int i = 0; i < 500; ++i) {
    raises.push_back(
        {hard(random.in(area), random.between(2, 15)), random.whole(-900, 900) / 1000.0});
  }
  for (const Raise& raise : raises) must(world.apply(raise));
  EXPECT_NE(all(), first.first);
  for (const Raise& raise : raises) must(world.apply(Raise{raise.brush, -raise.amount}));
  EXPECT_EQ(std::pair(all(), world.hash()), first);
}

TEST_F(Woods, AThousandRandomEditsAndAThousandUndosRestoreEveryBit) {
  const std::pair first(all(), world.hash());
  for (int steps = 0; steps < 1000;) {
    const Brush brush{{random.in(area)}, random.between(2, 14), random.between(0, 1)};
    const Vec2 at = brush.path[0];
    const std::vector<Edit> edits{
        Raise{brush, random.between(-6, 6)},
        Smooth{brush},
        Flatten{brush, 100},
        Paint{brush, "sand"},
        Hole{brush, steps % 3 == 0},
        Erase{{{at}, 2}},
        Place{"0", {{at}}},
        Plate{.name = "yard",
              .polygon = {at, at + Vec2{9, 0}, at + Vec2{0, 9}},
              .height = 101,
              .reach = 5},
        Corridor{
            .name = "line", .points = {{at.x, at.y, 100}, {at.x + 30, at.y + 9, 101}}, .reach = 5}};
    steps += must(world.apply(edits[random.bits() % edits.size()])).changed ? 1 : 0;
  }
  EXPECT_GT(
      std::ranges::count_if(all(), [](const Instance& each) { return each.hidden.has_value(); }),
      50);
  for (int steps = 0; steps < 1000; ++steps) must(world.undo());
  EXPECT_EQ(std::pair(all(), world.hash()), first);
}

}  // namespace
}  // namespace berm::test
