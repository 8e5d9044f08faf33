#include <cstddef>

#include "callback_host.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the header names it.
struct berm_streamer {
  std::shared_ptr<const berm::World> world;
  berm::c::CallbackHost host;
  std::unique_ptr<berm::Streamer> streamer{};
  std::vector<berm::Viewer> viewers{};
};

namespace berm::c {

template <>
struct Growth<berm_mesh_host> {
  static constexpr std::size_t first_size = offsetof(berm_mesh_host, create_tile);
  static constexpr berm_mesh_host defaults{};
};

template <>
struct Growth<berm_stream_settings> {
  static constexpr std::size_t first_size = offsetof(berm_stream_settings, instance_distance);
  static constexpr berm_stream_settings defaults = BERM_STREAM_SETTINGS_INIT;
};

template <>
struct Growth<berm_viewer> {
  static constexpr std::size_t first_size = offsetof(berm_viewer, cell_pixels);
  static constexpr berm_viewer defaults{};
};

template <>
struct Growth<berm_stream_figures> {
  static constexpr std::size_t first_size = offsetof(berm_stream_figures, sent_bytes);
};

namespace {

std::optional<double> unless_zero(double value) {
  return value != 0 ? std::optional(value) : std::nullopt;
}

StreamSettings stream_settings_of(const berm_stream_settings* given) {
  if (given == nullptr) return {};
  const berm_stream_settings own = read(given, "the settings");
  SceneParts parts{.ground = one_of(own.ground, GroundForm::none, "the form of the ground"),
                   .structure_distance = unless_zero(own.structure_distance),
                   .water = own.water,
                   .colliders = own.colliders};
  if (own.instance_distance != 0)
    parts.instances = {own.instance_full_distance, own.instance_distance};
  return {.surface = one_of(own.surface, Surface::water, "the surface"),
          .view_distance = own.view_distance,
          .least_move = own.least_move,
          .budget = {own.budget_seconds, own.batch},
          .first_budget = {own.first_budget_seconds, own.first_batch},
          .slow_frame = own.slow_frame,
          .memory = fitted(own.memory),
          .follow = own.follow,
          .keep_far_tiles = own.keep_far_tiles,
          .mesh = {own.normals},
          .block_distance = own.block_distance,
          .blocks = {one_of(own.mesher, Mesher::greedy, "the mesher"), own.ambient_occlusion},
          .collision_distance = unless_zero(own.collision_distance),
          .parts = parts,
          .morph_seconds = own.morph_seconds,
          .max_tiles = own.max_tiles != 0 ? std::optional(fitted(own.max_tiles)) : std::nullopt};
}

Viewer viewer_of(const berm_viewer* viewers, std::size_t index = 0) {
  const berm_viewer viewer = read(viewers, "the viewers", index);
  const Vec3 direction = from_c(viewer.direction);
  return {from_c(viewer.eye),
          direction != Vec3{} ? std::optional(direction) : std::nullopt,
          viewer.aspect,
          viewer.field_of_view,
          viewer.lines,
          viewer.pixel_error,
          unless_zero(viewer.cell_pixels),
          viewer.frustum_only};
}

std::span<const Viewer> viewers_of(berm_streamer& own, const berm_viewer* viewers,
                                   std::size_t count) {
  own.viewers.clear();
  for (std::size_t i = 0; i < count; ++i) own.viewers.push_back(viewer_of(viewers, i));
  return own.viewers;
}

void write_figures(const Streamer& streamer, berm_stream_figures* figures) {
  if (figures == nullptr) return;
  const StreamFigures now = streamer.figures();
  write(
      figures, "the figures",
      {0, streamer.is_built(), now.tiles, now.chunks, now.bytes + now.chunk_bytes, now.pending,
       now.coarsening, now.sent_bytes, now.created, now.dropped, now.building, now.block_distance});
}

Streamer& streamer_of(const berm_streamer* streamer) {
  return *need(streamer, "the streamer").streamer;
}

}  // namespace

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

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
    Streamer& own = streamer_of(streamer);
    value_of(own.tick(viewers_of(*streamer, viewers, count), frame_time));
    write_figures(own, figures);
  });
}

berm_status berm_streamer_finish(berm_streamer* streamer, const berm_viewer* viewers, size_t count,
                                 berm_stream_figures* figures) {
  return guarded([&] {
    Streamer& own = streamer_of(streamer);
    value_of(own.finish(viewers_of(*streamer, viewers, count)));
    write_figures(own, figures);
  });
}

berm_status berm_streamer_set_collision_areas(berm_streamer* streamer, const berm_area* areas,
                                              size_t count) {
  return guarded([&] {
    value_of(
        streamer_of(streamer).set_collision_areas(array_of<const Area>(areas, count, "the areas")));
  });
}

berm_status berm_streamer_show(berm_streamer* streamer, const berm_snapshot* snapshot) {
  return guarded([&] {
    value_of(streamer_of(streamer).show(snapshot != nullptr ? std::optional(snapshot->ground)
                                                            : std::nullopt));
  });
}

berm_status berm_streamer_events(const berm_streamer* streamer, berm_tile_event* events,
                                 size_t capacity, size_t* count) {
  return guarded([&] {
    const std::span<const TileEvent> all = streamer_of(streamer).events();
    require_room(all.size(), capacity, count);
    for (std::size_t i = 0; i < all.size(); ++i) {
      write(events, "the buffer",
            {0, static_cast<int>(all[i].kind), std::bit_cast<berm_tile_key>(all[i].key),
             to_c(all[i].area)},
            i);
    }
  });
}

berm_status berm_streamer_snapshot(const berm_streamer* streamer, berm_snapshot** snapshot) {
  return make_snapshot(snapshot, [&] {
    const std::optional<Snapshot> shown = streamer_of(streamer).ground();
    if (!shown) throw Failure{BERM_REFUSED, "the streamer shows nothing yet; tick it first"};
    return *shown;
  });
}

berm_status berm_streamer_rendered_at(const berm_streamer* streamer, berm_vec2 point,
                                      berm_tile_key* key) {
  return guarded([&] {
    need(key, "the place for the key") = std::bit_cast<berm_tile_key>(
        streamer_of(streamer).rendered_at(from_c(point)).value_or(TileKey{.level = -1}));
  });
}

berm_status berm_streamer_has_blocks_at(const berm_streamer* streamer, berm_vec2 point,
                                        bool* has_blocks) {
  return guarded([&] {
    need(has_blocks, "the place for the answer") =
        streamer_of(streamer).has_blocks_at(from_c(point));
  });
}

void berm_streamer_destroy(berm_streamer* streamer) { delete streamer; }

berm_status berm_snapshot_select_tiles(const berm_snapshot* snapshot, berm_area area,
                                       const berm_viewer* viewer, berm_mesh_tile* tiles,
                                       size_t capacity, size_t* count) {
  return guarded([&] {
    copy_list(value_of(select_tiles(ground_of(snapshot), from_c(area), viewer_of(viewer))), tiles,
              capacity, count);
  });
}

berm_status berm_snapshot_stream_tiles(const berm_snapshot* snapshot, const berm_mesh_tile* tiles,
                                       size_t count, const berm_mesh_host* host,
                                       const berm_stream_settings* settings) {
  return guarded([&] {
    CallbackHost taker(read(host, "the host"));
    value_of(stream_tiles(ground_of(snapshot), array_of<const MeshTile>(tiles, count, "the tiles"),
                          taker, current_progress(), stream_settings_of(settings).parts));
  });
}

berm_status berm_snapshot_stream_view(const berm_snapshot* snapshot, const berm_area* area,
                                      const berm_viewer* viewer, const berm_mesh_host* host,
                                      const berm_stream_settings* settings) {
  return guarded([&] {
    CallbackHost taker(read(host, "the host"));
    const StreamSettings own = stream_settings_of(settings);
    value_of(stream_view(ground_of(snapshot), taker,
                         {.area = area_if_any(area),
                          .viewer = viewer_of(viewer),
                          .parts = own.parts,
                          .block_memory = own.memory / 2,
                          .blocks = own.blocks,
                          .progress = current_progress()}));
  });
}
