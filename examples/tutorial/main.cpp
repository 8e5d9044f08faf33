// The program of docs/tutorial.md: a saved world, a railway, a streamed scene and a train.

#include <cmath>
#include <iostream>
#include <map>

#include <berm/berm.hpp>

namespace {

berm::Result<berm::World> open_or_create(const std::filesystem::path& file) {
  const berm::Host host{.executor = berm::thread_pool()};
  if (std::filesystem::exists(file)) return berm::World::open(file, host);

  const berm::Recipe woods = berm::with_foliage(berm::preset("hills").value());
  berm::Result<berm::World> world = berm::World::create({.recipe = woods, .seed = 7}, host);
  if (!world) return world;
  if (const auto saved = world->save_as(file); !saved) return saved.error();
  return world;
}

berm::Result<berm::Applied> build_railway(berm::World& world) {
  const std::vector<berm::Edit> edits{
      berm::Raise{.brush = {.path = {{330, 20}}, .radius = 150, .hardness = 0.2}, .amount = 55},
      berm::Raise{.brush = {.path = {{800, 40}}, .radius = 140, .hardness = 0.2}, .amount = -45},
      berm::Corridor{.name = "railway",
                     .points = {{0, 0, 0}, {560, 70, 0}, {1200, 0, 0}},
                     .curve_radius = 900,
                     .profile = berm::Profile{.max_grade = 0.025},
                     .automatic_spans = berm::AutomaticSpans{}}};
  return world.apply(edits);
}

class Scene final : public berm::MeshHost {
 public:
  berm::Result<void> create(const berm::StreamedTile& tile) override {
    // A game uploads tile.mesh, tile.structures, tile.water and tile.instances here.
    triangles[tile.key] = tile.mesh.indices.size() / 3;
    return {};
  }

  void remove(berm::TileKey key) override { triangles.erase(key); }

  std::map<berm::TileKey, std::size_t> triangles;
};

berm::Result<void> drive(const berm::World& world) {
  const berm::Result<berm::Line> line = world.snapshot().line("railway");
  if (!line) return line.error();

  Scene scene;
  const berm::StreamSettings settings{.view_distance = 2000, .parts = berm::SceneParts::visible()};
  berm::Result<berm::Streamer> streamer = berm::Streamer::create(world, scene, settings);
  if (!streamer) return streamer.error();

  constexpr double speed = 40;
  constexpr double frame_seconds = 1.0 / 30;
  std::optional<berm::Span::Kind> span;
  for (int frame = 0; frame * frame_seconds * speed < line->info().length; ++frame) {
    const berm::Pose train = line->pose_at_distance(frame * frame_seconds * speed, 0).value();
    if (train.span && train.span != span) {
      std::cout << "A " << berm::name_of(*train.span) << " at " << std::lround(train.distance)
                << " m\n";
    }
    span = train.span;

    const berm::Vec3 cab{train.position.x, train.position.y, train.position.z + 3};
    const berm::Viewer viewer{.eye = cab, .field_of_view = 60, .lines = 1080};
    const berm::Result<void> streamed =
        frame == 0 ? streamer->finish({&viewer, 1}) : streamer->tick({&viewer, 1}, frame_seconds);
    if (!streamed) return streamed.error();
  }
  std::cout << "The scene has " << scene.triangles.size() << " tiles\n";
  return {};
}

berm::Result<void> play() {
  berm::Result<berm::World> world = open_or_create("valley.berm");
  if (!world) return world.error();
  if (world->snapshot().feature_count() == 0) {
    const berm::Result<berm::Applied> built = build_railway(*world);
    if (!built) return built.error();
    if (const auto saved = world->save(); !saved) return saved.error();
    std::cout << "Built the railway\n";
  }
  return drive(*world);
}

}  // namespace

int main() {
  const berm::Result<void> played = play();
  if (!played) std::cerr << played.error().message << '\n';
  return played ? 0 : 1;
}
