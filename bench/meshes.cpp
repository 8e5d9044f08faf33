#include <cstring>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

std::vector<MeshTile> row_of_tiles(int count, int y) {
  std::vector<MeshTile> tiles(count);
  for (int x = 0; x < count; ++x) tiles[x].key = {x, y, 0};
  return tiles;
}

/// The time to generate the posts that a mesh reads is taken away.
Row mesh_row(const Bench& bench) {
  const Snapshot& ground = bench.field.ground;
  const std::vector<MeshTile> tiles = row_of_tiles(32, 3);
  const Mesh sample = ground.mesh(tiles.front()).value();
  const std::size_t bytes = std::span(sample.positions).size_bytes() +
                            std::span(sample.normals).size_bytes() +
                            std::span(sample.indices).size_bytes();
  std::vector<std::byte> from(bytes);
  std::vector<std::byte> to(bytes);
  constexpr int side = tile_cells + 3;
  std::vector<std::int32_t> posts(std::size_t{side} * side);
  const auto for_each_tile = [&](auto job) {
    return [&tiles, job] {
      for (const MeshTile& tile : tiles) job(tile);
    };
  };
  // Called through a pointer that the compiler cannot see into, so that the copies are made.
  void* (*volatile copy)(void*, const void*, std::size_t) = std::memcpy;
  const std::vector<double> seconds =
      bench.race({for_each_tile([&](const MeshTile& tile) { ground.mesh(tile).value(); }),
                  for_each_tile([&](const MeshTile& tile) {
                    ground
                        .read_heights({std::int64_t{tile.key.x} * tile_cells - 1,
                                       std::int64_t{tile.key.y} * tile_cells - 1, side, side},
                                      posts)
                        .value();
                  }),
                  for_each_tile([&](const MeshTile&) { copy(to.data(), from.data(), bytes); })});
  const double microseconds = 1e6 / static_cast<double>(tiles.size());
  return {
      "mesh_tile", (seconds[0] - seconds[1]) / seconds[2], 5, Row::Aim::at_most,
      fmt::format("{:.1f} us; copying its {} KB {:.1f}", (seconds[0] - seconds[1]) * microseconds,
                  bytes / 1000, seconds[2] * microseconds)};
}

struct Counter final : MeshHost {
  Result<void> create(const StreamedTile& tile) override {
    indices += tile.mesh.indices.size();
    return {};
  }
  void remove(TileKey /*key*/) override {}

  std::size_t indices = 0;
};

Row two_thread_row(const Bench& bench) {
  std::vector<MeshTile> tiles;
  for (int y = 14; y < 19; ++y) std::ranges::copy(row_of_tiles(64, y), std::back_inserter(tiles));
  std::array<Counter, 2> hosts;
  std::vector<std::function<void()>> jobs;
  for (const int threads : {1, 2}) {
    World world =
        World::create({.recipe = bench.field.recipe}, {.executor = thread_pool(threads)}).value();
    world.apply(winding_railway(4000)).value();
    jobs.emplace_back([&, threads, ground = world.snapshot()] {
      stream_tiles(ground, tiles, hosts[threads - 1]).value();
    });
  }
  const std::vector<double> seconds = bench.race(jobs);
  const auto count = static_cast<double>(tiles.size());
  return {
      "two_threads",
      seconds[0] / seconds[1],
      1.8,
      Row::Aim::at_least,
      fmt::format("{:.0f} tiles/s; on one thread {:.0f}", count / seconds[1], count / seconds[0]),
      hosts[0].indices == hosts[1].indices};
}

}  // namespace

void mesh_rows(const Bench& bench) {
  bench.report(mesh_row(bench));
  bench.report(two_thread_row(bench));
}

}  // namespace berm::bench
