// The manual's C++, word for word, with what it takes for granted.

#include <iostream>
#include <thread>

#include <berm/stream.hpp>

#include "support/support.hpp"

// NOLINTBEGIN(readability-avoid-return-with-void-value): the manual's caller may return anything.
namespace berm::test {
namespace {

TEST(Snippets, KeepACacheFreshAsTheGroundIsSculpted) {
  World world = flat_world(0);
  std::vector<double> seen;
  const auto refresh = [&](const Area& area, const Snapshot& now) {
    if (holds(area, {10, 20})) seen.push_back(must(now.height({10, 20})));
  };

  berm::Snapshot ground = world.snapshot();
  berm::Cursor cursor{.sequence = ground.sequence(), .bits = berm::changed::paint};

  world.apply(berm::Raise{.brush = {.path = {{10, 20}}, .radius = 8}, .amount = 2.5}).value();
  must(world.apply(Paint{hard({10, 20}, 3), "rock"}));

  const std::vector<berm::Change> changes = world.changes_since(cursor);
  ground = world.snapshot();  // After the pull, so that it holds all of them.
  for (const berm::Change& change : changes) refresh(change.area, ground);

  EXPECT_THAT(seen, testing::ElementsAre(2.5));
}

TEST(Snippets, DrawInstances) {
  World world = flat_world(0);
  const Snapshot before = world.snapshot();
  must(world.apply(
      std::vector<Edit>{InstanceType{"pine"}, Scatter{{"pine", 2}, {{0, 0}, {64, 64}}}}));
  const Snapshot now = world.snapshot();
  const TileKey tile;
  std::size_t drawn = 0;
  const auto draw_instanced = [&](std::size_t /*type*/, Vec3 /*origin*/, const auto& transforms) {
    drawn += transforms.size();
  };

  const berm::InstanceChanges changes = now.instance_changes(before).value();
  for (const berm::InstanceBatch& batch : now.instance_batches(tile, {.share = 0.25}).value())
    draw_instanced(batch.type, batch.origin, batch.transforms);

  EXPECT_EQ(changes.placed.size(), now.instance_count());
  EXPECT_NEAR(static_cast<double>(drawn), 256, 60);
}

TEST(Snippets, AnimateBlocks) {
  World world = must(World::of_blocks());
  must(world.apply(FillBlocks{{}, {}, "blink"}));
  const Snapshot ground = world.snapshot();
  const ChunkMeshes meshes = must(ground.block_meshes({}));
  std::vector<bool> shown;
  const auto show = [&](const auto& mesh) { shown.push_back(mesh != nullptr); };
  if (!meshes.animated) FAIL();

  berm::BlockAnimator animator(ground.block_set(), *meshes.animated);
  for (const std::uint64_t phase : {0, 0, 1}) {
    if (animator.update(phase)) show(animator.mesh());
  }

  EXPECT_THAT(shown, testing::ElementsAre(true, false));
}

class Ground final : public berm::MeshHost {
 public:
  berm::Result<void> create(const berm::StreamedTile& tile) override;
  void remove(berm::TileKey key) override;
};

int uploaded_tiles = 0;

Result<void> Ground::create(const StreamedTile& /*tile*/) {
  ++uploaded_tiles;
  return {};
}

void Ground::remove(TileKey /*key*/) { --uploaded_tiles; }

TEST(Snippets, Stream) {
  const Scratch folder;
  const fs::path file = folder / "w.berm";
  must(flat_world(0).save_as(file));
  const struct {
    Vec3 position{0, 0, 50};
  } camera;
  const double seconds_of_last_frame = 0.016;
  const auto show_error = [](const std::string& message) { ADD_FAILURE() << message; };

  berm::Result<berm::World> world = berm::World::open(file, {.executor = berm::thread_pool()});
  if (!world) return show_error(world.error().message);
  Ground ground;
  berm::StreamSettings settings;
  settings.parts = {.instances = berm::InstanceRange{}, .structure_distance = 6000, .water = true};
  auto streamer = berm::Streamer::create(*world, ground, settings).value();
  for (int frame = 0; frame < 5000 && uploaded_tiles == 0; ++frame) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const berm::Viewer viewer{.eye = camera.position, .field_of_view = 60, .lines = 1080};
    if (const auto ticked = streamer.tick({&viewer, 1}, seconds_of_last_frame); !ticked)
      std::cerr << ticked.error().message << '\n';
  }

  EXPECT_GT(uploaded_tiles, 0);
}

}  // namespace
}  // namespace berm::test
// NOLINTEND(readability-avoid-return-with-void-value)
