// The scene of `alpine` with foliage, at 1920 x 1080 and 60 degrees, out to 100 km. Each row gives
// the worst of several seeds, from 2 m and from 1,500 m above the ground.

#include <chrono>
#include <cmath>
#include <map>
#include <numbers>
#include <thread>

#include <fmt/core.h>

#include "bench.hpp"
#include "probe/pop_counter.hpp"
#include "probe/true_error.hpp"

namespace berm::bench {
namespace {

constexpr double frame_seconds = 1.0 / 60;
constexpr double megabyte = 1e6;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

World wooded_alps(int seed, const Host& host) {
  return World::create({with_foliage(preset("alpine").value()), static_cast<std::uint64_t>(seed)},
                       host)
      .value();
}

Viewer viewer_above(const World& world, Vec2 at, double height) {
  return {.eye = {at.x, at.y, world.snapshot().height(at).value_or(0) + height},
          .direction = Vec3{1, 0, 0}};
}

/// Keeps the worst of each row, in the order in which they first came.
class WorstRows {
 public:
  void add(const std::string& name, std::optional<double> target, double value,
           const std::string& detail, bool agree = true) {
    auto row = std::ranges::find(rows_, name, &Row::name);
    if (row == rows_.end()) row = rows_.insert(row, {name, -1, target, Row::Aim::at_most, {}});
    if (value > row->ratio) *row = {name, value, target, Row::Aim::at_most, detail, row->agree};
    row->agree = row->agree && agree;
  }

  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Row> rows_;
};

void add_view_rows(const Bench& bench, int seed, double height, WorstRows& worst) {
  const World world = wooded_alps(seed, {.executor = thread_pool()});
  const std::string where = fmt::format("seed {}, from {} m", seed, height);
  probe::KeepingHost host;
  Streamer streamer = Streamer::create(world, host, {.parts = SceneParts::visible()}).value();
  Viewer viewer = viewer_above(world, {}, height);
  streamer.finish({&viewer, 1}).value();
  const StreamFigures held = streamer.figures();

  probe::TrueError error;
  constexpr int turns = 4;
  for (int turn = 0; turn < turns; ++turn) {
    const double heading = 2 * std::numbers::pi * turn / turns;
    viewer.direction = Vec3{std::cos(heading), std::sin(heading), height > 100 ? -0.3 : 0};
    streamer.finish({&viewer, 1}).value();
    error.add(host, world.snapshot(), viewer, bench.quick ? 24 : 8).value();
  }
  std::size_t ground_bytes = 0;
  std::size_t instances = 0;
  for (const auto& [name, kept] : host.tiles()) {
    ground_bytes += bytes_of(StreamedTile{.images = kept.tile.images});
    for (const InstanceBatch& each : kept.tile.instances) instances += each.ids.size();
  }
  const std::string of_pixels =
      fmt::format("pixels, of {} that were drawn; {}", error.pixels(), where);
  const bool is_as_asked =
      held.coarsening == 1 && held.tiles == host.tiles().size() && error.pixels() > 1000;
  const auto tiles = static_cast<double>(held.tiles);
  const auto bytes = static_cast<double>(held.bytes);
  worst.add("view_error_p99", 2, error.within(0.99), of_pixels, is_as_asked);
  worst.add("view_error_p999", 6, error.within(0.999), of_pixels, is_as_asked);
  worst.add("view_tiles", 1300, tiles, "all round; " + where);
  worst.add("view_bytes_a_post", 10,
            static_cast<double>(ground_bytes) / tiles / tile_cells / tile_cells,
            "of the ground; " + where);
  worst.add("view_scene_mb", 80, bytes / megabyte,
            fmt::format("with {} instances; {}", instances, where));
  worst.add("view_first_sent", 1.4, static_cast<double>(held.sent_bytes) / bytes,
            "bytes sent over those held; " + where);
  worst.add("view_turning_mb", 0,
            static_cast<double>(streamer.figures().sent_bytes - held.sent_bytes) / megabyte,
            "sent in a full turn; " + where);
}

/// The seconds of a first view, until it covers the ground, and of generating the tiles that it
/// ends with and their instances. All is on one thread, whose ticks build the tiles.
std::array<double, 3> time_first_view(int seed, const SceneParts& parts) {
  const World world = wooded_alps(seed, {});
  const Viewer viewer = viewer_above(world, {}, 2);
  probe::KeepingHost host;
  double covered = HUGE_VAL;
  const double start = seconds_now();
  Streamer streamer = Streamer::create(world, host, {.parts = parts}).value();
  for (; !streamer.is_built(); streamer.tick({&viewer, 1}, frame_seconds).value()) {
    host.free_removed();
    const auto is_covered = [&](double x) {
      return streamer.rendered_at({x, x}) && streamer.rendered_at({x, -x});
    };
    if (is_covered(70e3) && is_covered(-70e3)) covered = std::min(covered, seconds_now() - start);
  }
  const double built = seconds_now();
  const Snapshot fresh = wooded_alps(seed, {}).snapshot();
  for (const auto& [name, kept] : host.tiles()) {
    fresh.load(kept.tile.area, kept.tile.key.level).value();
    if (kept.tile.instance_share > 0)
      fresh.instance_batches(kept.tile.key, {kept.tile.instance_share}).value();
  }
  return {built - start, covered, seconds_now() - built};
}

void add_first_view_rows(const Bench& bench, int seed, WorstRows& worst) {
  for (const SceneParts& parts : {SceneParts{GroundForm::images}, SceneParts::visible()}) {
    std::array least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int run = 0; run < (bench.quick ? 1 : 5); ++run)
      std::ranges::transform(least, time_first_view(seed, parts), least.begin(), std::ranges::min);
    const auto add = [&](const std::string& name, double target, double seconds) {
      worst.add(name, target, seconds / least[2],
                fmt::format("{:.1f} ms; generating its tiles {:.0f}; seed {}", seconds * 1000,
                            least[2] * 1000, seed));
    };
    add(parts.instances ? "view_first_scene" : "view_first", 2, least[0]);
    if (!parts.instances) add("view_first_coarse", 0.2, least[1]);
  }
}

/// Gives the workers up to a frame.
void wait_for_workers(const Streamer& streamer) {
  for (const double end = seconds_now() + frame_seconds;
       streamer.figures().building > 0 && seconds_now() < end;)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

void add_driving_rows(const Bench& bench, int seed, WorstRows& worst) {
  constexpr double speed = 30;
  const double duration = bench.quick ? 10 : 60;
  const World world = wooded_alps(seed, {.executor = thread_pool(2)});
  probe::PopCounter host;
  Streamer streamer = Streamer::create(world, host, {.parts = SceneParts::visible()}).value();
  Viewer viewer = viewer_above(world, {}, 2);
  streamer.finish({&viewer, 1}).value();
  host.end_frame(viewer);
  const std::uint64_t sent = streamer.figures().sent_bytes;
  const std::array before{host.pops(), host.swaps()};
  for (double time = 0; time < duration; time += frame_seconds) {
    viewer = viewer_above(world, {0.8 * speed * time, 0.6 * speed * time}, 2);
    streamer.tick({&viewer, 1}, frame_seconds).value();
    host.end_frame(viewer);
    wait_for_workers(streamer);
  }
  const int swaps = host.swaps() - before[1];
  worst.add("view_driving_mb_s", 1.5,
            static_cast<double>(streamer.figures().sent_bytes - sent) / megabyte / duration,
            fmt::format("at {} m/s for {} s; seed {}", speed, duration, seed));
  worst.add("view_driving_pops", 0, host.pops() - before[0],
            fmt::format("of {} tiles that gave way; seed {}", swaps, seed), swaps > 0);
}

/// The longest ticks of a first view, of a flight across, and of laying and undoing 20 km of
/// railway.
std::array<double, 3> longest_city_ticks(World& world, const StreamSettings& settings, int frames) {
  probe::KeepingHost host;
  Streamer streamer = Streamer::create(world, host, settings).value();
  Viewer viewer = viewer_above(world, {0, 0}, 30);
  std::array<double, 3> longest{};
  const auto tick = [&](double& most) {
    const double start = seconds_now();
    streamer.tick({&viewer, 1}, frame_seconds).value();
    most = std::max(most, seconds_now() - start);
    host.free_removed();
    wait_for_workers(streamer);
  };
  const auto settle = [&](double& most) {
    do tick(most);
    while (!streamer.is_built());
  };
  settle(longest[0]);
  for (int frame = 0; frame < frames; ++frame) {
    viewer = viewer_above(world, {2.0 * frame, 0}, 30);
    tick(longest[1]);
  }
  world.apply(Corridor{.name = "long", .points = {{-7000, -7000, 100}, {7000, 7000, 100}}}).value();
  settle(longest[2]);
  world.undo().value();
  settle(longest[2]);
  return longest;
}

/// Another program can take a core for a moment, so each is the least of a few runs.
void add_city_rows(const Bench& bench, WorstRows& worst) {
  World world = World::create({preset("hills"), 1}, {.executor = thread_pool(2)}).value();
  world.apply(features_in({{-5000, -5000}, {5000, 5000}}, 5000, "city ")).value();
  const StreamSettings settings{.parts = SceneParts::visible()};
  std::array least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
  for (int run = 0; run < (bench.quick ? 1 : 3); ++run) {
    std::ranges::transform(least, longest_city_ticks(world, settings, bench.quick ? 120 : 600),
                           least.begin(), std::ranges::min);
  }
  const auto add = [&](const std::string& name, double seconds, double budget) {
    worst.add(name, 1, seconds / budget,
              fmt::format("{:.2f} ms; the budget {}", seconds * 1000, budget * 1000));
  };
  add("view_city_first_tick", least[0], settings.first_budget.seconds);
  add("view_city_tick", least[1], settings.budget.seconds);
  add("view_long_edit_tick", least[2], settings.budget.seconds);
}

}  // namespace

void view_rows(const Bench& bench) {
  WorstRows worst;
  for (const int seed : bench.quick ? std::vector{7} : std::vector{1, 2, 3, 4, 5, 6, 7}) {
    for (const double height : {2, 1500}) add_view_rows(bench, seed, height, worst);
  }
  for (const int seed : bench.quick ? std::vector{5} : std::vector{5, 7}) {
    add_first_view_rows(bench, seed, worst);
    add_driving_rows(bench, seed, worst);
  }
  add_city_rows(bench, worst);
  for (const Row& row : worst.rows()) bench.report(row);
}

}  // namespace berm::bench
