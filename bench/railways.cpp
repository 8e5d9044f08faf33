#include <cmath>

#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

Row bake_row(const Bench& bench) {
  World world = World::create({.recipe = bench.field.recipe}).value();
  world.apply(winding_railway(2000)).value();
  const Snapshot baked = world.snapshot();
  const std::vector<Station> stations = baked.stations("line", 10).value();
  std::vector<std::int32_t> posts(std::size_t{tile_cells + 1} * (tile_cells + 1));
  const auto read_tiles = [&](const Snapshot& ground) {
    for (const Station& station : stations) {
      const auto corner = [](double metres) {
        return std::llround(std::floor(metres / tile_cells)) * tile_cells;
      };
      ground
          .read_heights({corner(station.position.x), corner(station.position.y), tile_cells + 1,
                         tile_cells + 1},
                        posts)
          .value();
    }
  };
  const std::vector<double> seconds =
      bench.race({[&] { read_tiles(baked); }, [&] { read_tiles(bench.field.ground); }});
  const double microseconds = 1e6 / static_cast<double>(stations.size());
  return {"bake_railway_tile", (seconds[0] - seconds[1]) / seconds[1], 10, Row::Aim::at_most,
          fmt::format("{:.0f} us; generating it {:.1f}", (seconds[0] - seconds[1]) * microseconds,
                      seconds[1] * microseconds)};
}

Row move_row(const Bench& bench) {
  std::vector<std::function<void()>> jobs;
  for (const double length : {100e3, 1e3}) {
    const auto world =
        std::make_shared<World>(World::create({.recipe = bench.field.recipe}).value());
    world->apply(winding_railway(length)).value();
    jobs.emplace_back([world, move = MovePoint{"line", 2, {500, 1000}}]() mutable {
      move.to.y = move.to.y < 1010 ? move.to.y + 1 : 1000;
      world->apply(move).value();
    });
  }
  const std::vector<double> seconds = bench.race(jobs);
  return {"move_railway_point", seconds[0] / seconds[1], 2, Row::Aim::at_most,
          fmt::format("{:.1f} ms on 100 km; {:.2f} on 1 km", seconds[0] * 1000, seconds[1] * 1000)};
}

}  // namespace

Corridor winding_railway(double length) {
  Corridor line{.name = "line", .curve_radius = 400};
  for (int i = 0; i * 250 <= length; ++i)
    line.points.push_back({i * 250.0, 1000 + (i % 2) * 60.0, 150});
  return line;
}

void railway_rows(const Bench& bench) {
  bench.report(bake_row(bench));
  bench.report(move_row(bench));
}

}  // namespace berm::bench
