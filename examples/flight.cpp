// Streams the ground along a short flight, into a host that only counts triangles.

#include <iostream>
#include <map>

#include <berm/berm.hpp>

namespace {

class Counter final : public berm::MeshHost {
 public:
  berm::Result<void> create(const berm::StreamedTile& tile) override {
    triangles_[{tile.key.level, tile.key.x, tile.key.y}] = tile.mesh.indices.size() / 3;
    return {};
  }

  void remove(berm::TileKey key) override { triangles_.erase({key.level, key.x, key.y}); }

  std::size_t triangles() const {
    std::size_t sum = 0;
    for (const auto& [key, count] : triangles_) sum += count;
    return sum;
  }

 private:
  std::map<std::array<int, 3>, std::size_t> triangles_;
};

}  // namespace

int main() {
  const auto world =
      berm::World::create({.recipe = berm::preset("hills")}, {.executor = berm::thread_pool()})
          .value();
  Counter host;
  auto streamer = berm::Streamer::create(world, host, {.view_distance = 20e3}).value();

  berm::Viewer viewer{.eye = {0, 0, 300}};
  for (int frame = 0; frame < 200 || !streamer.is_built(); ++frame) {
    if (frame < 200) viewer.eye.x += 5;
    streamer.tick({&viewer, 1}, 1.0 / 60).value();
  }
  std::cout << host.triangles() << " triangles in " << streamer.figures().tiles << " tiles\n";
}
