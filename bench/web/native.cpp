// Does the work of web.mjs in C++ on one thread. It prints a line for each job: its name, its least
// time in seconds, and a sum of its results by which the two are known to agree.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <numeric>

#include <berm/berm.hpp>

namespace {

using namespace berm;

World alpine() { return World::create({with_foliage(preset("alpine").value()), 5}).value(); }

/// `prepare` is not timed, and gives the work that is.
void report(const char* name, auto prepare) {
  double least = HUGE_VAL;
  double sum = 0;
  for (int run = 0; run < 5; ++run) {
    World world = alpine();
    auto work = prepare(world);
    const auto start = std::chrono::steady_clock::now();
    sum = work();
    least = std::min(
        least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::cout << std::setprecision(17) << name << ' ' << least << ' ' << sum << '\n';
}

struct Counter final : MeshHost {
  Result<void> create(const StreamedTile& /*tile*/) override {
    ++tiles;
    return {};
  }
  void remove(TileKey /*key*/) override { --tiles; }

  double tiles = 0;
};

constexpr Area valley{{-3072, 1792}, {-2048, 2816}};

}  // namespace

int main() {
  report("generation", [](World& world) {
    return [&] {
      std::vector<std::int32_t> heights(std::size_t{1024} * 1024);
      world.snapshot().read_heights({0, 0, 1024, 1024}, heights).value();
      return static_cast<double>(heights.back());
    };
  });
  report("rays", [](World& world) {
    const Snapshot ground = world.snapshot();
    ground.load(valley).value();
    std::vector<Ray> rays(100'000);
    for (int i = 0; Ray & ray : rays) {
      ray = {{-2900.0 + i * 37 % 701, 1950.0 + i * 53 % 691, 1300},
             {i % 7 - 3.0, i % 5 - 2.0, -10}};
      ++i;
    }
    return [ground, rays] {
      std::vector<std::optional<Hit>> hits(rays.size());
      ground.raycasts(rays, hits);
      double sum = 0;
      for (const std::optional<Hit>& hit : hits) sum += hit ? hit->distance : 0;
      return sum;
    };
  });
  report("brushes", [](World& world) {
    world.snapshot().load(valley).value();
    return [&] {
      for (int i = 0; i < 100; ++i) world.apply(Raise{{{{-2900.0 + 7 * i, 2300}}, 32}, 1}).value();
      return world.snapshot().height({-2600, 2300}).value_or(0);
    };
  });
  report("railway", [](World& world) {
    return [&] {
      world
          .apply(Corridor{.name = "line",
                          .points = {{-3000, 2490, 920}, {-2020, 2290, 944}},
                          .automatic_spans = AutomaticSpans{}})
          .value();
      return world.snapshot().quantities("line").value().cut_m3;
    };
  });
  report("view", [](World& world) {
    return [&] {
      Counter host;
      const Viewer viewer{.eye = {-2610, 2300, 985}};
      Streamer streamer = Streamer::create(world, host, {.parts = SceneParts::visible()}).value();
      streamer.finish({&viewer, 1}).value();
      return host.tiles;
    };
  });
}
