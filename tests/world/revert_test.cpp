#include "support/support.hpp"

namespace berm::test {
namespace {

class Reverting : public testing::Test {
 protected:
  StepId make(const Edit& edit, const std::string& author = "") {
    return must(world.apply(edit, {.author = author})).step;
  }

  static Hash hash_after(const std::vector<Edit>& edits) {
    World plain = flat_world(0);
    for (const Edit& edit : edits) must(plain.apply(edit));
    return plain.hash();
  }

  static Plate yard(const std::string& name, double x) {
    return {name, {{x, 0}, {x + 9, 0}, {x + 9, 9}}, 2};
  }

  std::string stack() const {
    std::string names;
    for (const FeatureInfo& feature : world.snapshot().features()) names += feature.name;
    return names;
  }

  World world = flat_world(0);
};

TEST_F(Reverting, TakesOneStepOutFromUnderOthersInTheSameTile) {
  const Raise first{hard({10, 10}, 5), 9};
  const Raise second{hard({40, 40}, 5), 2};
  const StepId step = make(first, "Ada");
  make(second, "Ben");
  const StepId revert = must(world.revert(step, {.author = "Ada"})).step;
  EXPECT_EQ(world.hash(), hash_after({second}));
  EXPECT_EQ(must(world.step(step)).reverted_by, revert);
  EXPECT_EQ(must(world.step(revert)).reverts, step);
  EXPECT_THAT(refusal(world.revert(step)), HasSubstr("reverted already"));

  must(world.undo());
  EXPECT_EQ(world.hash(), hash_after({first, second}));
  EXPECT_EQ(must(world.step(step)).reverted_by, 0);
  must(world.redo());
  must(world.revert(revert));
  EXPECT_EQ(world.hash(), hash_after({first, second}));
}

TEST_F(Reverting, IsRefusedWithTheNamesOfTheLaterStepsThatOverlapUntilTheyAreReverted) {
  const StepId step = make(Raise{hard({0, 0}, 20), 5}, "Ada");
  const StepId road = make(Corridor{.name = "road", .points = {{-90, 0, 1}, {90, 0, 1}}}, "Ben");
  make(Raise{hard({900, 0}, 20), 5});
  const StepId smooth = make(Smooth{hard({20, 0}, 9)});
  const Hash before = world.hash();
  const Result<Applied> refused = world.revert(step);
  EXPECT_EQ(refused.error().code, ErrorCode::conflict);
  EXPECT_EQ(refusal(refused), "step " + std::to_string(step) +
                                  " (raise, by Ada) is overlapped by the later steps " +
                                  std::to_string(smooth) + " (smooth), " + std::to_string(road) +
                                  " (corridor \"road\", by Ben); revert those first");
  EXPECT_EQ(world.hash(), before);
  for (const StepInfo& later : must(world.steps_overlapping(step))) must(world.revert(later.id));
  must(world.revert(step));
  EXPECT_EQ(world.hash(), hash_after({Raise{hard({900, 0}, 20), 5}}));
}

TEST_F(Reverting, CountsWhatALaterStepLookedAtThoughItChangedNothingThere) {
  const StepId step = make(Flatten{hard({0, 0}, 20), 5});
  must(world.apply(std::vector<Edit>{Flatten{hard({0, 0}, 9), 5}, Raise{hard({900, 0}, 9), 1}}));
  EXPECT_THAT(refusal(world.revert(step)), HasSubstr("overlapped"));
}

TEST_F(Reverting, TakesNoNoticeOfTheEmptyCornersAboutADiagonalRoadOrOfBlocksBeside) {
  const StepId road = make(Corridor{.name = "road", .points = {{0, 0, 1}, {900, 900, 1}}});
  make(Raise{hard({600, 400}, 20), 5});
  const StepId block = make(FillBlocks{{0, 0, 5}, {0, 0, 5}, "#ff0000"});
  make(FillBlocks{{0, 0, 6}, {1, 1, 6}, "stone"});
  must(world.revert(road));
  must(world.revert(block));
  EXPECT_EQ(world.hash(), hash_after({Raise{hard({600, 400}, 20), 5},
                                      FillBlocks{{0, 0, 6}, {1, 1, 6}, "stone"}}));
}

TEST_F(Reverting, KeepsATypeOrALayerThatALaterStepUses) {
  const StepId type = make(InstanceType{.name = "pine"});
  const StepId layer = make(AddPaintLayer{"moss"});
  const StepId placed = make(Place{"pine", {{{900, 0}}}});
  const StepId painted = make(Paint{hard({-900, 0}, 5), "moss"});
  make(Paint{hard({0, 0}, 5), "rock"});
  EXPECT_EQ(must(world.steps_overlapping(type)).at(0).id, placed);
  EXPECT_EQ(must(world.steps_overlapping(layer)).at(0).id, painted);
  const StepId unplaced = must(world.revert(placed)).step;
  for (const StepId step : {type, painted, layer}) must(world.revert(step));
  EXPECT_EQ(world.hash(), hash_after({Paint{hard({0, 0}, 5), "rock"}}));
  EXPECT_THAT(refusal(world.revert(unplaced)), HasSubstr("overlapped"));
}

TEST_F(Reverting, PutsAFeatureBackWhereItWouldLieInTheStack) {
  for (const char name : std::string("abcd")) make(yard({name}, 500.0 * name));
  const StepId without_b = make(Remove{"b"});
  const StepId without_c = make(Remove{"c"});
  make(Remove{"d"});
  make(yard("e", 0));
  make(Rename{"a", "z"});
  must(world.revert(without_b));
  EXPECT_EQ(stack(), "zbe");
  must(world.revert(without_c));
  EXPECT_EQ(stack(), "zbce");
}

TEST_F(Reverting, KnowsThatRemovingANetworkWouldHaveTakenALineThatWasGone) {
  const auto line = [](const char* name, double y) {
    return NetworkLine{{.name = name, .points = {{0, y, 0}, {90, y, 0}}}};
  };
  make(Network{"town", {line("a", 0), line("b", 900)}});
  const StepId step = make(Remove{"town/a"});
  make(Remove{"town"});
  EXPECT_THAT(refusal(world.revert(step)), HasSubstr("remove \"town\""));
}

TEST_F(Reverting, WorksOnAStrokeAfterTheWorldIsOpenedAgainAndReachesReplicas) {
  const Scratch folder;
  World replica = flat_world(0);
  must(world.begin_stroke("dig", "Ada"));
  for (int x = 0; x < 5; ++x) EXPECT_EQ(make(Raise{hard({30.0 * x, 0}, 9), -1}), 0);
  EXPECT_THAT(refusal(world.revert(1)), HasSubstr("during the stroke"));
  must(world.end_stroke());
  make(yard("yard", 900));
  must(world.save_as(folder / "w.berm"));
  world = must(World::open(folder / "w.berm"));
  const StepInfo stroke = must(world.steps()).back();
  EXPECT_EQ(stroke.label + stroke.author, "digAda");
  must(world.revert(stroke.id));
  const StepId patch = must(replica.apply_patch(must(world.patch_since(0)))).step;
  EXPECT_EQ(replica.hash(), hash_after({yard("yard", 900)}));
  EXPECT_THAT(refusal(replica.revert(patch)), HasSubstr("only undo"));
}

TEST_F(Reverting, ListsAllThatMustGoFirst) {
  const StepId first = make(Raise{hard({0, 0}, 10), 1});
  for (const double x : {15, 500, 30, 45}) make(Raise{hard({x, 0}, 10), 1});
  const std::vector<StepInfo> chain = must(world.steps_overlapping(first));
  EXPECT_EQ(chain.size(), 3);
  for (const StepInfo& later : chain) must(world.revert(later.id));
  must(world.revert(first));
  EXPECT_EQ(world.hash(), hash_after({Raise{hard({500, 0}, 10), 1}}));
}

TEST_F(Reverting, KeepsTheReachOfALargeStepThroughOtherFilesAndASaveGame) {
  const Scratch folder;
  std::vector<Edit> yards;
  yards.reserve(200);
  for (int index = 0; index < 200; ++index)
    yards.emplace_back(yard(std::to_string(index), 100.0 * index));
  const Snapshot shipped = world.snapshot();
  const StepId town = must(world.apply(yards)).step;
  make(yard("apart", -900));
  const StepId removal = make(Remove{"150"});
  for (const char* name : {"first.berm", "second.berm"}) {
    must(world.save_as(folder / name));
    world = must(World::open(folder / name));
  }
  world = must(World::load_game(shipped, must(world.save_game(shipped))));
  EXPECT_THAT(must(world.steps_overlapping(town)),
              ElementsAre(testing::Field(&StepInfo::id, removal)));
  must(world.revert(removal));
  must(world.revert(town));
  EXPECT_EQ(world.hash(), hash_after({yard("apart", -900)}));
}

TEST_F(Reverting, RefusesAStepThatIsNotThereAndAnAuthorWhoIsNoName) {
  const StepId undone = make(Sea{1});
  must(world.undo());
  for (const StepId id : {StepId{0}, undone, StepId{999}})
    EXPECT_EQ(world.revert(id).error().code, ErrorCode::not_found);
  EXPECT_THAT(refusal(world.apply(Sea{1}, {.author = "two\nlines"})), HasSubstr("the author"));
  EXPECT_GT(make(Sea{1}), undone);
}

}  // namespace
}  // namespace berm::test
