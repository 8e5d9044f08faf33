#include <cmath>
#include <map>

#include "support/support.hpp"

namespace berm::test {
namespace {

struct ChunkKeeper final : MeshHost {
  Result<void> create(const StreamedTile& /*tile*/) override { return Error{"there is no ground"}; }
  void remove(TileKey /*key*/) override {}

  Result<void> create_chunk(const StreamedChunk& chunk) override {
    if (std::exchange(refuses_once, false)) return Error{"out of video memory"};
    EXPECT_TRUE(chunks.emplace(chunk.key, chunk.meshes).second);
    created.push_back(chunk.key);
    return {};
  }
  void remove_chunk(ChunkKey key) override { EXPECT_EQ(chunks.erase(key), 1); }

  std::map<ChunkKey, ChunkMeshes> chunks;
  std::vector<ChunkKey> created;
  bool refuses_once = false;
};

class StreamingBlocks : public testing::TestWithParam<int> {
 protected:
  static World hills_of_blocks() {
    World ground = preset_world("hills");
    must(ground.apply(BlocksToGround{{{-256, -256}, {256, 256}}}));
    return must(World::of_blocks(
        ground.snapshot(), GetParam() > 0 ? Host{.executor = thread_pool(GetParam())} : Host{}));
  }

  void settle(Streamer& streamer) {
    do {
      must(streamer.tick({&viewer, 1}, 0.01));
    } while (!streamer.is_built());
  }

  void expect_the_worlds_blocks(const StreamSettings& settings, int distance) {
    for (const ChunkKey key : world.snapshot().chunks()) {
      const double away =
          std::hypot(key.x * 32 + 16 - viewer.eye.x, key.y * 32 + 16 - viewer.eye.y);
      const bool is_shown = host.chunks.contains(key);
      if (!is_shown && away > distance + 23) continue;
      ASSERT_LT(away, distance + 128);
      const ChunkMeshes fresh = must(world.snapshot().block_meshes(key, settings.blocks));
      const ChunkMeshes shown = is_shown ? host.chunks.at(key) : ChunkMeshes{};
      ASSERT_TRUE(shown.still == fresh.still && shown.animated == fresh.animated);
    }
  }

  World world = hills_of_blocks();
  ChunkKeeper host;
  Viewer viewer{.eye = {-100, 0, 200}};
};

TEST_P(StreamingBlocks, TheHostHasTheChunksAboutTheViewerAsItMovesAndBuilds) {
  const StreamSettings settings{.block_distance = 64, .blocks = {.ambient_occlusion = true}};
  {
    Streamer streamer = must(Streamer::create(world, host, settings));
    Random random(1);
    for (int step = 0; step < 24; ++step) {
      viewer.eye.x += random.between(-30, 50);
      const BlockIndex at{static_cast<int>(viewer.eye.x) + random.whole(-90, 90),
                          random.whole(-90, 90), -99};
      must(world.apply(FillBlocks{at, {at.i + 9, at.j + 9, 199}, step % 2 == 0 ? "air" : "water"}));
      if (step % 5 == 4) must(world.undo());
      must(streamer.tick({&viewer, 1}, 0.01));
      if (step % 6 != 5) continue;
      settle(streamer);
      expect_the_worlds_blocks(settings, 64);
      EXPECT_EQ(streamer.figures().chunks, host.chunks.size());
    }
    host.created.clear();
    const BlockIndex at{static_cast<int>(viewer.eye.x) / 32 * 32 + 9, 9, 329};
    must(world.apply(FillBlocks{at, at, "lava"}));
    settle(streamer);
    EXPECT_THAT(host.created, testing::ElementsAre(ChunkKey{at.i >> 5, 0, 10}));
  }
  EXPECT_TRUE(host.chunks.empty());
}

TEST_P(StreamingBlocks, TooLittleMemoryShortensTheDistance) {
  const StreamSettings settings{.memory = std::size_t{8} << 20U, .blocks = {Mesher::culled}};
  Streamer streamer = must(Streamer::create(world, host, settings));
  settle(streamer);
  EXPECT_LE(streamer.figures().chunk_bytes, settings.memory);
  EXPECT_LT(streamer.figures().block_distance, 256);
  EXPECT_TRUE(streamer.has_blocks_at({-100, 0}));
  EXPECT_FALSE(streamer.has_blocks_at({250, 0}));
  expect_the_worlds_blocks(settings, streamer.figures().block_distance);
  viewer.eye.x = 9000;
  settle(streamer);
  EXPECT_EQ(streamer.figures().block_distance, settings.block_distance) << "there is room again";
}

TEST_P(StreamingBlocks, AChunkThatIsDugAwayJustAsItsColumnWantsCollidersGoes) {
  world = must(World::of_blocks());
  must(world.apply(std::vector<Edit>{FillBlocks{{0, 0, 0}, {0, 0, 0}, "stone"},
                                     FillBlocks{{0, 0, 99}, {0, 0, 99}, "stone"}}));
  Streamer streamer =
      must(Streamer::create(world, host, {.collision_distance = 10, .parts = {.colliders = true}}));
  settle(streamer);
  must(world.apply(FillBlocks{{0, 0, 99}, {0, 0, 99}, "air"}));
  viewer.eye.x = 0;
  settle(streamer);
  EXPECT_THAT(host.chunks, testing::ElementsAre(testing::Key(ChunkKey{})));
  const std::size_t before = allocations();
  must(streamer.tick({&viewer, 1}, 0.01));
  EXPECT_EQ(allocations(), before);
}

TEST_P(StreamingBlocks, AHostThatRefusesAnEditedChunkGetsTheOldOneBack) {
  world = must(World::of_blocks());
  must(world.apply(FillBlocks{{0, 0, 0}, {0, 0, 0}, "stone"}));
  Streamer streamer = must(Streamer::create(world, host));
  settle(streamer);
  const ChunkMeshes old = host.chunks.at({});
  must(world.apply(FillBlocks{{5, 0, 0}, {5, 0, 0}, "stone"}));
  host.refuses_once = true;
  EXPECT_EQ(refusal(streamer.finish({&viewer, 1})), "out of video memory");
  EXPECT_TRUE(host.chunks.at({}).still == old.still);
  settle(streamer);
  expect_the_worlds_blocks({}, 200);
}

INSTANTIATE_TEST_SUITE_P(Threads, StreamingBlocks, testing::Values(0, 2));

}  // namespace
}  // namespace berm::test
