#include "base/vectors.hpp"
#include "stream/checking_host.hpp"

namespace berm::test {
namespace {

class StreamedPreviews : public Streaming {
 protected:
  StreamedPreviews() {
    world = must(
        World::create({with_foliage(must(preset("hills"))), 1}, {.executor = workers.executor()}));
    settings.parts = SceneParts::visible();
    settings.parts.instances = {200, 400};
    settings.morph_seconds = 0;
    settings.view_distance = 800;
    settings.collision_distance = 150;
    viewers[0].pixel_error = 4;
    start();
    settle();
  }

  static Corridor road(double north) {
    return {.name = "road",
            .points = {{0, 30, 0}, {90, north, 0}},
            .profile = Profile{.max_grade = 0.1},
            .running = Corridor::Running::road};
  }

  /// How many tiles it takes to show a snapshot.
  int show(const std::optional<Snapshot>& ground) {
    const int before = host.calls;
    must(streamer->show(ground));
    tick();
    settle();
    return host.calls - before;
  }

  static constexpr TileBox near{{-1, -1}, {1, 1}};
};

TEST_F(StreamedPreviews, SendOnlyTheTilesThatDifferAndNoneWhenTheEditIsMade) {
  const Snapshot preview = must(world.snapshot().with(road(40)));
  const auto held = host.tiles.size();
  const int sent = show(preview);
  EXPECT_GT(sent, 0);
  EXPECT_LT(sent, held / 4);
  EXPECT_TRUE(host.check_scenery(preview, near));
  EXPECT_EQ(must(streamer->ground()).hash(), preview.hash());

  must(world.apply(road(40)));
  EXPECT_EQ(show(std::nullopt), 0);
  EXPECT_FALSE(must(streamer->ground()).is_preview());
}

TEST_F(StreamedPreviews, AreWatertightThroughADragAndLeaveNothingBehind) {
  for (int frame = 0; frame < 20; ++frame) {
    must(streamer->show(must(world.snapshot().with(road(20 + 3 * frame)))));
    if (frame % 3 > 0) workers.run();
    tick();
  }
  EXPECT_TRUE(must(streamer->ground()).is_preview());
  show(std::nullopt);
  EXPECT_TRUE(host.check_scenery(world.snapshot(), near));
  expect_the_worlds_ground();
}

TEST_F(StreamedPreviews, OfAnotherWorldAreRefused) {
  EXPECT_THAT(refusal(streamer->show(flat_world(0).snapshot())),
              HasSubstr("not of the streamer's world"));
}

TEST_F(StreamedPreviews, NeverFlickerOrRebuildAsTheServersPatchesArrive) {
  World server = must(World::from_bytes(must(world.to_bytes())));
  std::uint64_t sent = server.snapshot().sequence();
  Prediction prediction(world, sent);
  const auto patch_of = [&](const Edit& edit) {
    must(server.apply(edit));
    const std::uint64_t since = std::exchange(sent, server.snapshot().sequence());
    return must(server.patch_since(since));
  };
  // A brush would show twice as high if it were ever in both the replica and the prediction.
  const Raise mound{hard({40, 40}, 12), 3};
  must(prediction.add({mound}));
  EXPECT_GT(show(prediction.snapshot()), 0);
  const auto afar = patch_of(Raise{hard({9000, 0}, 12), 3});
  const auto own = patch_of(mound);
  const auto later = patch_of(Raise{hard({9000, 900}, 12), 3});

  for (const auto& [patch, answered] : {std::pair(afar, 0), {later, 1}, {own, 1}, {afar, 0}}) {
    must(prediction.take_patch(patch, answered));
    EXPECT_EQ(show(prediction.snapshot()), 0);
  }
  EXPECT_EQ(must(streamer->ground()).hash(), server.hash());
}

}  // namespace
}  // namespace berm::test
