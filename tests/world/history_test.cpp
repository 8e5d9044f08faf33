#include "support/support.hpp"

namespace berm::test {
namespace {

using testing::ElementsAre;

Raise mound(double x) { return {{{{x, 0}}, 30, 0}, 2}; }

TEST(History, UndoAndRedoWalkThroughEachFormerHashAcrossClosingTheFile) {
  const Scratch folder;
  World world = preset_world("hills");
  std::vector<Hash> hashes{world.hash()};
  must(world.save_as(folder / "w.berm"));
  const Brush brush{{{0, 0}}, 40};
  for (const Edit& edit : std::vector<Edit>{
           mound(0), Corridor{.name = "line", .points = {{0, 0, 90}, {99, 0, 90}}},
           Paint{brush, "rock"}, Corridor{.name = "line", .points = {{0, 0, 90}, {99, 9, 90}}},
           Sea{3}, Remove{"line"}}) {
    must(world.apply(edit));
    hashes.push_back(world.hash());
  }
  const auto reopen = [&] {
    must(world.save());
    world = must(World::open(folder / "w.berm"));
  };
  for (std::size_t step = hashes.size() - 1; step-- > 0;) {
    reopen();
    must(world.undo());
    EXPECT_EQ(world.hash(), hashes[step]);
  }
  EXPECT_THAT(refusal(world.undo()), HasSubstr("nothing to undo"));
  for (std::size_t step = 1; step < hashes.size(); ++step) {
    reopen();
    must(world.redo());
    EXPECT_EQ(world.hash(), hashes[step]);
  }
  EXPECT_THAT(refusal(world.redo()), HasSubstr("nothing to redo"));
  EXPECT_TRUE(must(World::check(folder / "w.berm")).damage.empty());
}

TEST(History, HasLabelsAndANewEditEndsWhatCouldBeRedone) {
  World world = flat_world(0);
  must(world.apply(mound(0)));
  must(world.apply(std::vector<Edit>{mound(1), mound(2)}));
  must(world.apply(mound(3), {.label = "a hill"}));
  must(world.undo());
  EXPECT_THAT(world.history().undo, ElementsAre("2 edits", "raise"));
  EXPECT_THAT(world.history().redo, ElementsAre("a hill"));
  must(world.apply(Sea{}));
  EXPECT_EQ(world.history().redo.size(), 1) << "an edit that changes nothing is no step";
  must(world.apply(Sea{1}));
  EXPECT_TRUE(world.history().redo.empty());
}

TEST(History, KeepsWithinItsBudgetByDroppingTheOldestSteps) {
  const Scratch folder;
  World world = must(World::create({}, {.history_bytes = 20'000}));
  must(world.save_as(folder / "w.berm"));
  std::vector<Hash> hashes;
  for (int i = 0; i < 150; ++i) {
    hashes.push_back(world.hash());
    must(world.apply(mound(i * 0.37)));
    if (i % 5 == 0) must(world.save());
    ASSERT_LE(world.history().bytes, 20'000);
  }
  EXPECT_LT(fs::file_size(folder / "w.berm"), 150'000) << "what was dropped is collected";
  const std::size_t steps = world.history().undo.size();
  EXPECT_GT(steps, 8);
  while (world.undo()) {
  }
  EXPECT_EQ(world.hash(), hashes.at(hashes.size() - steps));
  EXPECT_THAT(refusal(world.patch_since(0)), HasSubstr("repair"));
}

TEST(History, MovingOnePointOfALongLineKeepsOnlyThatPartOfIt) {
  World world = flat_world(0);
  Corridor line{.name = "line"};
  Random random(23);
  for (int i = 0; i < 20'000; ++i)
    line.points.push_back({i * 2.0, random.between(0, 1), random.between(0, 1)});
  must(world.apply(line));
  const std::size_t whole = world.history().bytes;
  line.points[9000].z = 3;
  must(world.apply(line));
  EXPECT_LT(world.history().bytes - whole, whole / 10);
}

TEST(Strokes, PublishEachRunAndAreOneStep) {
  World world = flat_world(0);
  const Hash before = world.hash();
  must(world.begin_stroke("dig"));
  for (int run = 1; run <= 5; ++run) {
    must(world.apply(Raise{hard({0, 0}, 5), -1}));
    EXPECT_EQ(world.snapshot().height({0, 0}), -run);
  }
  for (const Result<void>& refused :
       {world.undo(), world.redo(), world.save(), world.begin_stroke("again")})
    EXPECT_THAT(refusal(refused), HasSubstr("during the stroke \"dig\""));
  must(world.end_stroke());
  EXPECT_THAT(world.history().undo, ElementsAre("dig"));
  must(world.undo());
  EXPECT_EQ(world.hash(), before);
  EXPECT_THAT(refusal(world.end_stroke()), HasSubstr("no stroke"));
}

TEST(Strokes, ACancelledOneLeavesTheGroundAndTheHistoryAsTheyWere) {
  World world = flat_world(0);
  must(world.apply(mound(0)));
  must(world.undo());
  must(world.begin_stroke("dig"));
  must(world.apply(mound(5)));
  must(world.cancel_stroke());
  EXPECT_EQ(world.hash(), flat_world(0).hash());
  EXPECT_TRUE(world.history().undo.empty());
  must(world.redo());
  EXPECT_EQ(world.snapshot().height({0, 0}), 2);
}

TEST(Transactions, OneThatIsCancelledChangesNothing) {
  World world = flat_world(0);
  EXPECT_THAT(refusal(world.apply(Raise{hard({0, 0}, 300), 1},
                                  {.progress = [](double done) { return done < 0.5; }})),
              HasSubstr("cancelled"));
  EXPECT_EQ(world.hash(), flat_world(0).hash());
}

}  // namespace
}  // namespace berm::test
