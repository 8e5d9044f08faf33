#include "boundary.hpp"

namespace berm::c {
namespace {

class CallbackHost final : public MeshHost {
 public:
  explicit CallbackHost(const berm_mesh_host& calls) : calls_(calls) {}

  Result<void> create(const StreamedTile& tile) override {
    const berm_mesh mesh = to_c(tile.mesh);
    if (calls_.create == nullptr ||
        calls_.create(calls_.user, std::bit_cast<berm_tile_key>(tile.key), &mesh,
                      tile.wants_collider))
      return {};
    return Error{"the host refused a tile"};
  }

  void remove(TileKey key) override {
    if (calls_.remove != nullptr) calls_.remove(calls_.user, std::bit_cast<berm_tile_key>(key));
  }

  Result<void> create_chunk(const StreamedChunk& chunk) override {
    std::array<berm_block_mesh, 2> meshes{};
    std::size_t count = 0;
    if (chunk.meshes.still) meshes[count++] = to_c(*chunk.meshes.still, false);
    if (chunk.meshes.animated) meshes[count++] = to_c(*chunk.meshes.animated, true);
    const std::array<const berm_block_mesh*, 2> each{meshes.data(), &meshes[1]};
    if (calls_.create_chunk == nullptr ||
        calls_.create_chunk(calls_.user, std::bit_cast<berm_chunk_key>(chunk.key), each.data(),
                            count))
      return {};
    return Error{"the host refused a chunk"};
  }

  void remove_chunk(ChunkKey key) override {
    if (calls_.remove_chunk != nullptr)
      calls_.remove_chunk(calls_.user, std::bit_cast<berm_chunk_key>(key));
  }

 private:
  berm_mesh_host calls_;
};

StreamSettings stream_settings_of(const berm_stream_settings* given) {
  if (given == nullptr) return {};
  const berm_stream_settings& own = read(given, "the settings");
  return {.surface = one_of(own.surface, Surface::water, "the surface"),
          .view_distance = own.view_distance,
          .budget = {own.budget_seconds},
          .memory = own.memory,
          .block_distance = own.block_distance,
          .blocks = {.ambient_occlusion = own.ambient_occlusion},
          .collision_distance =
              own.collision_distance != 0 ? std::optional(own.collision_distance) : std::nullopt};
}

}  // namespace

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

struct berm_streamer {  // NOLINT(readability-identifier-naming)
  std::shared_ptr<const World> world;
  CallbackHost host;
  std::unique_ptr<Streamer> streamer{};
  std::vector<Viewer> viewers{};
};

berm_status berm_streamer_create(const berm_world* world, const berm_mesh_host* host,
                                 const berm_stream_settings* settings, berm_streamer** streamer) {
  return guarded([&] {
    need(streamer, "the place for the streamer") = nullptr;
    auto made = std::make_unique<berm_streamer>(
        berm_streamer{need(world, "the world").world, CallbackHost(read(host, "the host"))});
    made->streamer = std::make_unique<Streamer>(
        value_of(Streamer::create(*made->world, made->host, stream_settings_of(settings))));
    *streamer = made.release();
  });
}

berm_status berm_streamer_tick(berm_streamer* streamer, const berm_viewer* viewers, size_t count,
                               double frame_time, berm_stream_figures* figures) {
  return guarded([&] {
    berm_streamer& own = need(streamer, "the streamer");
    own.viewers.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const berm_viewer& viewer = read(viewers, "the viewers", i);
      const Vec3 direction = from_c(viewer.direction);
      own.viewers.push_back(
          {from_c(viewer.eye), direction != Vec3{} ? std::optional(direction) : std::nullopt,
           viewer.aspect, viewer.field_of_view, viewer.lines, viewer.pixel_error});
    }
    value_of(own.streamer->tick(own.viewers, frame_time));
    if (figures == nullptr) return;
    const StreamFigures now = own.streamer->figures();
    write(figures, "the figures",
          {0, own.streamer->is_built(), now.tiles, now.chunks, now.bytes + now.chunk_bytes,
           now.pending, now.coarsening});
  });
}

void berm_streamer_destroy(berm_streamer* streamer) { delete streamer; }
