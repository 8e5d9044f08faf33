#include <thread>

#include "support/support.hpp"

namespace berm::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Corridor ghost_road(double north) {
  return {.name = "ghost",
          .points = {{0, 0, 0}, {200, north, 0}, {400, 0, 0}},
          .curve_radius = 100,
          .profile = Profile{.max_grade = 0.06},
          .running = Corridor::Running::road};
}

World woods(const Host& host = {}) {
  return must(World::create({with_foliage(must(preset("hills"))), 1}, host));
}

TEST(Previews, AnswerAsTheWorldDoesOnceTheEditIsMade) {
  const World world = woods();
  const Snapshot before = world.snapshot();
  const Snapshot preview = must(before.with(ghost_road(60)));
  World twin = woods();
  must(twin.apply(ghost_road(60)));
  const Snapshot truth = twin.snapshot();

  const Area area{{-50, -50}, {450, 120}};
  // The trees come first, before anything else has had them follow.
  EXPECT_EQ(must(preview.instances(area)), must(truth.instances(area)));
  EXPECT_THAT(must(preview.instance_changes(before)).hidden, testing::SizeIs(testing::Gt(20)));
  EXPECT_EQ(must(preview.quantities("ghost")).cut_m3, must(truth.quantities("ghost")).cut_m3);
  EXPECT_EQ(posts_of(preview, {0, -40, 400, 140}), posts_of(truth, {0, -40, 400, 140}));
  EXPECT_EQ(preview.hash(), truth.hash());
  EXPECT_TRUE(preview.is_preview() && !before.is_preview());
  EXPECT_TRUE(must(preview.applied()).changed);
  EXPECT_THAT(refusal(before.applied()), HasSubstr("no preview"));
}

TEST(Previews, HaveTheirTreesHiddenWhicheverQueryComesFirst) {
  World world = woods();
  const Snapshot before = world.snapshot();
  must(world.apply(ghost_road(60)));
  const Snapshot truth = world.snapshot();
  const auto fresh = [&] { return must(before.with(ghost_road(60))); };
  const InstanceId tree = must(truth.instance_changes(before)).hidden.front();
  EXPECT_EQ(must(fresh().instance(tree)).hidden, Unfit::feature);
  const Vec3 at = must(truth.instance(tree)).position;
  const TileKey tile{static_cast<int>(std::floor(at.x / 64)),
                     static_cast<int>(std::floor(at.y / 64))};
  for (const InstanceBatch& batch : must(fresh().instance_batches(tile)))
    EXPECT_THAT(batch.ids, Not(testing::Contains(tree)));
  EXPECT_EQ(must(fresh().edited_area()), must(truth.edited_area()));
  EXPECT_EQ(must(fresh().with(Sea{0})).hash(), must(truth.with(Sea{0})).hash());
  EXPECT_THAT(must(fresh().changes_since(truth)), IsEmpty());
  World replica = woods();
  repair(replica, fresh());
  EXPECT_EQ(replica.hash(), truth.hash());
}

TEST(Previews, LeaveTheHistoryTheJournalThePatchesTheFileAndTheLogAlone) {
  const Scratch folder;
  int lines = 0;
  World world = preset_world("flat", 1, {.log = [&](std::string_view) { ++lines; }});
  must(world.apply(Raise{hard({0, 0}, 9), 2}));
  must(world.save_as(folder / "w.berm"));
  const auto facts = [&] {
    Cursor cursor;
    return std::tuple(world.hash(), world.history().undo, world.changes_since(cursor),
                      must(world.patch_since(0)), read_file(folder / "w.berm"), lines);
  };
  const auto before = facts();
  Corridor idle = ghost_road(9);
  idle.tracks = 2;
  const Snapshot preview = must(world.snapshot().with(idle));
  EXPECT_THAT(must(preview.applied()).warnings, testing::Contains(HasSubstr("do nothing")));
  must(world.save());
  EXPECT_TRUE(facts() == before);
}

TEST(Previews, AreRefusedAsTheEditWouldBe) {
  World world = flat_world(0);
  const std::vector<Edit> edits{Raise{hard({0, 0}, 9), 2}, Remove{"nothing"}};
  EXPECT_THAT(refusal(world.snapshot().with(edits)), HasSubstr("edit 2"));
  EXPECT_EQ(refusal(world.snapshot().with(edits)), refusal(world.apply(edits)));
}

TEST(Previews, ListTheirConflictsAndTheFeaturesThatTheyTouch) {
  World world = flat_world(0);
  for (const char* name : {"kept", "gone", "moved"}) {
    must(world.apply(
        Corridor{.name = name, .points = {{0, name[0] * 100.0, 0}, {200, name[0] * 100.0, 0}}}));
  }
  const double y = 'k' * 100;
  const std::vector<Edit> edits{
      Remove{"gone"}, MovePoint{"moved", 1, {250, 'm' * 100}},
      Corridor{.name = "low", .points = {{100, y - 50, 3}, {100, y + 50, 3}}}};
  const Snapshot preview = must(world.snapshot().with(edits));
  const ChangedFeatures changes = must(preview.changed_features(world.snapshot()));
  ASSERT_EQ(changes.laid.size(), 2);
  EXPECT_EQ(changes.laid[0].name + changes.laid[1].name, "movedlow");
  EXPECT_THAT(changes.removed, ElementsAre("gone"));
  EXPECT_THAT(must(preview.conflicts()), Not(IsEmpty()));
  EXPECT_THAT(must(world.snapshot().conflicts()), IsEmpty());
  EXPECT_THAT(refusal(preview.changes_since(flat_world(1).snapshot())),
              HasSubstr("different worlds"));
}

TEST(Previews, StayTrueWhenTheirWorldHasSavedOverWhatTheyReadAndGone) {
  const Scratch folder;
  {
    World made = flat_world(0);
    must(made.apply(Raise{hard({500, 0}, 20), 7}));
    must(made.save_as(folder / "w.berm"));
  }
  std::optional world = must(World::open(folder / "w.berm", {.history_bytes = 0}));
  const Snapshot preview =
      must(must(world->snapshot().with(Sea{-5})).with(Raise{hard({0, 0}, 9), 2}));
  for (int round = 0; round < 2; ++round) {
    must(world->apply(Flatten{hard({500, 0}, 30), 1.0 + round}));
    must(world->save());
  }
  world.reset();
  EXPECT_EQ(preview.height({500, 0}), 7);
  EXPECT_EQ(preview.height({0, 0}), 2);
}

TEST(Previews, AreMadeOnManyThreadsWhileTheWorldIsEdited) {
  World world = woods({.executor = thread_pool(2)});
  const Snapshot start = world.snapshot();
  const Snapshot common = must(start.with(ghost_road(30)));
  std::array<std::array<Hash, 2>, 3> hashes;
  {
    std::vector<std::jthread> threads;
    threads.reserve(hashes.size());
    for (auto& own : hashes) {
      threads.emplace_back([&] { own = {common.hash(), must(start.with(ghost_road(30))).hash()}; });
    }
    must(world.apply(ghost_road(30)));
  }
  EXPECT_THAT(hashes, testing::Each(testing::Each(world.hash())));
}

}  // namespace
}  // namespace berm::test
