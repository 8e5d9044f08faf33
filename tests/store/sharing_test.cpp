// Several worlds on one file.

#include "store/sharing.hpp"

namespace berm::test {
namespace {

using testing::IsEmpty;

TEST_F(Sharing, AWorldThatWasOvertakenCanStillUndoAndSaveUnderAnotherName) {
  World game = must(World::open(file));
  must(game.apply(Raise{hard({5000, 0}, 9), 5}));
  const Hash unsaved = game.hash();
  save_version(1);
  save_version(2);
  EXPECT_EQ(game.save().error().code, ErrorCode::conflict);
  must(game.save_as(folder / "rescue.berm"));
  World rescued = must(World::open(folder / "rescue.berm"));
  EXPECT_EQ(rescued.hash(), unsaved);
  EXPECT_TRUE(has_its_mound(rescued.snapshot(), 1));
  must(rescued.undo());
  must(rescued.undo());
  EXPECT_EQ(rescued.hash(), flat_world(0).hash());
  EXPECT_EQ(open().snapshot().sea_level(), 2);
}

TEST_F(Sharing, AWorldThatWasOvertakenCanSaveOverTheOtherWhoseSnapshotsStayTrue) {
  World game = must(World::open(file));
  must(game.apply(Raise{hard({5000, 0}, 9), 5}));
  save_version(1);
  save_version(2);
  const Snapshot others = open().snapshot();
  EXPECT_FALSE(game.save_as(file, {.replace = true, .progress = [](double) { return false; }}));
  EXPECT_EQ(game.save().error().code, ErrorCode::conflict);
  must(game.save_as(file, {.replace = true}));
  EXPECT_EQ(open().hash(), game.hash());
  EXPECT_TRUE(has_its_mound(open().snapshot(), 1));
  EXPECT_TRUE(has_its_mound(others, 2));
  must(must(World::open(file)).undo());
  blobs();
}

TEST_F(Sharing, ASnapshotOfEachOfManySavesStaysTrueWithFewFilesOpen) {
  World world = open();
  std::vector<Snapshot> held;
  for (int sea = 1; sea <= 60; ++sea) {
    held.push_back(world.snapshot());
    must(world.apply(sea_and_mounds(sea)));
    must(world.save());
  }
  EXPECT_LT(folder.files().size(), 40);
  save_version(0);
  for (const Snapshot& ground : held) EXPECT_TRUE(has_its_mound(ground, 1));
}

TEST_F(Sharing, ATileThatAnEditBringsBackOutlastsTheOldSnapshotThatHadIt) {
  World world = must(World::open(file, {.memory = 0, .history_bytes = 0}));
  std::optional<Snapshot> old = world.snapshot();
  must(world.apply(sea_and_mounds(1)));
  must(world.save());
  must(world.apply(sea_and_mounds(0)));
  must(world.apply(Raise{hard({0, 2000}, 300), 1}));
  old.reset();
  save_version(2);
  must(world.save_as(folder / "copy.berm"));
  EXPECT_TRUE(has_its_mound(must(World::open(folder / "copy.berm")).snapshot(), 0));
}

TEST_F(Sharing, ACheckThatIsUnderWayBlocksNoSaveAndTakesNoneForDamage) {
  std::optional<Snapshot> held = open().snapshot();
  save_version(1);
  int saves = 0;
  const CheckReport report = must(World::check(file, [&](double done) {
    if (done > 0.1) held.reset();
    if (done > 0.1 && saves < 2) save_version(2 + saves++);
    return true;
  }));
  EXPECT_EQ(saves, 2);
  EXPECT_THAT(report.damage, IsEmpty());
}

TEST_F(Sharing, ASaveThatWaitsForAnotherCanBeCancelledAndHoldsUpNoReader) {
  World first = open();
  World second = open();
  must(first.apply(sea_and_mounds(1)));
  const Snapshot ground = second.snapshot();
  must(first.save([&](double done) {
    if (done < 1) return true;
    const Result<void> waited = second.save([&](double) { return !has_its_mound(ground, 0); });
    EXPECT_EQ(waited.error().code, ErrorCode::cancelled);
    return true;
  }));
}

}  // namespace
}  // namespace berm::test
