// Streams the picture: it turns each part into the arrays that Godot's meshes and textures take.

#include <algorithm>

#include "classes.hpp"
#include "models.hpp"
#include "scenery.hpp"
#include "script_host.hpp"

namespace berm::godot {
namespace {

class View final : public ScriptHost {
 public:
  static constexpr const char* name = "BermNativeView";

  Result<void> begin(const WorldHandle* world, double view_distance, double instance_full_distance,
                     double instance_distance, double structure_distance) {
    SceneParts parts{.ground = GroundForm::images, .water = true};
    if (instance_distance > 0)
      parts.instances = {std::min(instance_full_distance, instance_distance), instance_distance};
    if (structure_distance > 0) parts.structure_distance = structure_distance;
    return start(*world, {.view_distance = view_distance,
                          .budget = {.seconds = 0.0006},
                          .blocks = {.ambient_occlusion = true},
                          .parts = parts});
  }

  /// Gives whether all is built. With `seconds` under 0 it returns only then.
  Result<Variant> tick(const Variant& script, Vector3 eye, double field_of_view, std::int64_t lines,
                       double pixel_error, double seconds) {
    bool is_built = false;
    const Result<void> done = with(script, [&](Streamer& streamer) {
      const Viewer viewer{.eye = open().origin->to_berm(eye),
                          .field_of_view = std::clamp(field_of_view, 1.0, 170.0),
                          .lines = static_cast<int>(std::clamp<std::int64_t>(lines, 1, 16384)),
                          .pixel_error = pixel_error};
      Result<void> ticked =
          seconds < 0 ? streamer.finish({&viewer, 1}) : streamer.tick({&viewer, 1}, seconds);
      is_built = streamer.is_built();
      return ticked;
    });
    if (!done) return done.error();
    return Variant(is_built);
  }

  Result<void> show(const SnapshotHandle* preview) {
    return with({}, [&](Streamer& streamer) { return streamer.show(preview->snapshot()); });
  }

  Result<void> follow() {
    return with({}, [](Streamer& streamer) { return streamer.show(std::nullopt); });
  }

  // NOLINTBEGIN(readability-convert-member-functions-to-static): GDScript calls them on an object.
  Variant grid() const { return reversed<std::uint16_t>(tile_grid()); }

  Variant patterns() const { return texture_of(pattern_texture()); }
  // NOLINTEND(readability-convert-member-functions-to-static)

  Result<void> prepare(const StreamedTile& tile) override {
    const Snapshot& ground = *tile.snapshot;
    if (Result<void> told = tell_look(ground); !told) return told;

    const Vec2 corner = tile.area.min;
    Variant part = part_at(corner);
    if (!tile.images.heights.empty())
      part.set("ground", images_of(tile, within(corner, tile.images.origin)));
    if (!tile.water.indices.empty())
      part.set("water", surface_of(tile.water, within(corner, tile.water.origin)));
    part.set("structures", Variant::array(tile.structures, [&](const Structure& own) {
               return surface_of(own, within(corner, own.origin));
             }));
    std::vector<Variant> batches;
    for (const InstanceBatch& own : tile.instances) {
      const Result<std::size_t> model = model_key(ground, own.type);
      if (!model) return model.error();
      batches.push_back(batch_of(own, tile.instance_share, within(corner, own.origin)));
      batches.back().set("model", *model);
    }
    part.set("batches", Variant::array(batches));
    tell("prepare_part", {key_of(tile.key), part});
    return {};
  }

  Result<void> create(const StreamedTile& tile) override {
    tell("show_part", {key_of(tile.key)});
    return {};
  }
  void abandon(TileKey key) override { tell("abandon_part", {key_of(key)}); }
  void remove(TileKey key) override { tell("remove_part", {key_of(key)}); }

  void morph(TileKey key, const TileMorph& morph) override {
    tell("morph", {key_of(key), double{morph.inside}, Vector4{morph.edges}});
  }

  Result<void> create_chunk(const StreamedChunk& chunk) override {
    const std::optional<BlockMesh>& any =
        chunk.meshes.still ? chunk.meshes.still : chunk.meshes.animated;
    const Vec3 origin = any ? any->origin : Vec3{};
    Variant part = part_at({origin.x, origin.y});
    Result<Variant> blocks = blocks_of(chunk, within({origin.x, origin.y}, origin));
    if (!blocks) return blocks.error();
    part.set("blocks", *blocks);
    tell("prepare_part", {key_of(chunk.key), part});
    tell("show_part", {key_of(chunk.key)});
    return {};
  }

 private:
  /// The script is given the textures before the first tile that needs them, and then all models
  /// anew.
  Result<void> tell_look(const Snapshot& ground) {
    if (look_ == look_hash(ground)) return {};
    const Result<std::vector<float>> palette = palette_texture(ground);
    if (!palette) return palette.error();
    const Result<LookTexture> art = art_texture(ground);
    if (!art) return art.error();
    tell("set_look", {Variant::dictionary({{"width", palette_width},
                                           {"height", palette_height},
                                           {"rgba", Variant::packed(*palette)}}),
                      texture_of(*art)});
    look_ = look_hash(ground);
    types_.clear();
    return {};
  }

  /// The script is given each model once, before its first batch.
  Result<std::size_t> model_key(const Snapshot& ground, std::size_t number) {
    const InstanceType& type = ground.instance_types()[number];
    const std::size_t key = std::ranges::find(types_, type) - types_.begin();
    if (key < types_.size()) return key;
    const Result<std::optional<TexturedModel>> own = ground.model(number);
    if (!own) return own.error();
    tell("add_model", {key, model_of_all_details(types_.emplace_back(type), *own)});
    return key;
  }

  std::optional<Hash> look_;
  std::vector<InstanceType> types_;
};

}  // namespace

void expose_view() {
  Exposed<View>()
      .add<&View::begin>("begin")
      .add<&View::tick>("tick")
      .add<&View::show>("show")
      .add<&View::follow>("follow")
      .add<&View::grid>("grid")
      .add<&View::patterns>("patterns");
}

}  // namespace berm::godot
