// fly.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <thread>

#include <fmt/core.h>

#include <berm/stream.hpp>

#include "command.hpp"
#include "probe/true_error.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_seconds = 1.0 / 60;
constexpr double max_frames = 100e6;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Of this program alone: getrusage would count that of the program which started it.
double peak_mib() {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes / 1024;
}

/// By area: of the square within a circle, and of the two crosses that reach out nearer to it.
bool covers_once(const probe::KeepingHost& host, Vec2 centre, double radius,
                 const std::optional<Area>& bounds) {
  const auto size_of = [](const Area& a, const Area& b) {
    return std::max(0.0, std::min(a.max.x, b.max.x) - std::max(a.min.x, b.min.x)) *
           std::max(0.0, std::min(a.max.y, b.max.y) - std::max(a.min.y, b.min.y));
  };
  return std::ranges::all_of(
      std::array<Vec2, 3>{{{0.707, 0.707}, {0.96, 0.28}, {0.28, 0.96}}}, [&](Vec2 half) {
        Area view{{centre.x - half.x * radius, centre.y - half.y * radius},
                  {centre.x + half.x * radius, centre.y + half.y * radius}};
        if (bounds) {
          view = {{std::max(view.min.x, bounds->min.x), std::max(view.min.y, bounds->min.y)},
                  {std::min(view.max.x, bounds->max.x), std::min(view.max.y, bounds->max.y)}};
        }
        double left = size_of(view, view);
        for (const auto& [name, kept] : host.tiles()) left -= size_of(kept.tile.area, view);
        return std::abs(left) <= size_of(view, view) * 1e-11;
      });
}

class Fly final : public Command {
  Help help() const override {
    return {"fly", "Stream the scene along a flight, with no window, and report how it went",
            "berm fly alps.berm --from 0,0 --to 20000,0 --speed 300"};
  }

  void declare(Options& options) override {
    options.argument("WORLD", "A .berm file", file_);
    options.value("--from", "X,Y",
                  "Where the flight starts (0,0, or the middle of imported data or of blocks)",
                  from_);
    options.value("--to", "X,Y", "Where it ends (3 km further east)", to_);
    options.value("--speed", "M", "Metres a second (300)", speed_);
    options.value("--height", "M", "Above the ground (100)", height_);
    options.value("--view-distance", "M", "How far the ground is shown (100000)",
                  settings_.view_distance);
    options.value("--pixel-error", "PIXELS", "At 1080 lines and 60 degrees (2)",
                  viewer_.pixel_error);
    options.value("--memory", "MIB", "For the scene in view and on its way (256)", memory_);
    options.value("--block-distance", "N", "How many blocks away blocks are shown (512)",
                  block_distance_);
    options.flag("--real-time", "Wait out each sixtieth of a second, even when there is no work",
                 is_real_time_);
  }

  Result<void> run(Console& console) override {
    if (!(memory_ >= 8 && memory_ <= 1e6))
      return Error{fmt::format("--memory is {}; it must be from 8 to 1000000 MiB", memory_)};
    if (!(speed_ > 0 && std::isfinite(speed_)))
      return Error{fmt::format("--speed is {}; it must be above 0", speed_)};
    if (!(std::abs(height_) <= 1e6))
      return Error{fmt::format("--height is {}; it must be within 1000000 m", height_)};
    settings_.memory = static_cast<std::size_t>(memory_ * 0x1p20);
    settings_.block_distance = static_cast<int>(std::min<std::uint64_t>(block_distance_, 1 << 30U));
    Host host = console.host();
    host.memory = std::min(host.memory, settings_.memory / 16);
    Result<World> world = World::open(file_, host);
    if (!world) return world.error();
    const Snapshot start = world->snapshot();
    const Area middle = start.has_ground() ? start.bounds().value_or(Area{}) : start.content_area();
    const Vec2 from =
        from_.value_or(Vec2{(middle.min.x + middle.max.x) / 2, (middle.min.y + middle.max.y) / 2});
    const Vec2 to = to_.value_or(Vec2{from.x + 3000, from.y});
    if (std::max({std::abs(from.x), std::abs(from.y), std::abs(to.x), std::abs(to.y)}) >
        limits::coordinate)
      return Error{fmt::format("the flight must stay within {} m of zero", limits::coordinate)};
    const double frames =
        std::ceil(std::hypot(to.x - from.x, to.y - from.y) / speed_ / frame_seconds);
    if (!(frames <= max_frames)) {
      return Error{fmt::format(
          "the flight would take {} frames, and the limit is {}; shorten it, or raise --speed",
          frames, max_frames)};
    }

    Result<Streamer> streamer = Streamer::create(*world, host_, settings_);
    if (!streamer) return streamer.error();
    Report report;
    Result<void> flown = fly(*world, *streamer, {from, to}, std::max(1, static_cast<int>(frames)),
                             console.progress("Flying"), report);
    if (flown) flown = time_an_edit(*world, *streamer, report);
    if (flown) console.print_report(report);
    return flown;
  }

  /// Frames pass as they would on a screen, except that time in which no thread would have anything
  /// to do is left out.
  Result<double> frame(Streamer& streamer) {
    const Clock::time_point start = Clock::now();
    if (const Result<void> ticked = streamer.tick({&viewer_, 1}, frame_seconds); !ticked)
      return ticked.error();
    const double taken = milliseconds_since(start);
    host_.free_removed();
    while (milliseconds_since(start) < frame_seconds * 1000 &&
           (is_real_time_ || streamer.figures().building > 0))
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    return taken;
  }

  /// Gives the milliseconds until `is_done()`.
  template <class IsDone>
  Result<double> hover(Streamer& streamer, const Progress& progress, IsDone is_done) {
    const Clock::time_point start = Clock::now();
    do {
      if (const Result<double> ticked = frame(streamer); !ticked) return ticked;
      if (progress && !progress(0)) return cancelled();
    } while (!is_done());
    return milliseconds_since(start);
  }

  /// The highest block under a point, in a world that has nothing else.
  static std::optional<BlockHit> block_under(const Snapshot& world, Vec2 at) {
    if (world.has_ground()) return std::nullopt;
    const BlockGrid& grid = world.block_set().grid;
    const double reach = grid.size * limits::block_up;
    return world.raycast_blocks({{at.x, at.y, grid.origin.z + reach}, {0, 0, -1}, 2 * reach});
  }

  void move_to(const World& world, Vec2 at) {
    const std::optional<BlockHit> block = block_under(world.snapshot(), at);
    const double under =
        world.snapshot().height(at).value_or(block ? block->position.z : viewer_.eye.z - height_);
    viewer_.eye = {at.x, at.y, under + height_};
  }

  /// Blocks come in at the rim of their circle, so they are looked for at half of its radius.
  bool has_gap(const Snapshot& world, const Streamer& streamer, Vec2 at) const {
    if (world.has_ground() && !covers_once(host_, at, settings_.view_distance, world.bounds()))
      return true;
    const double step = streamer.figures().block_distance * world.block_set().grid.size / 2;
    return step > 0 &&
           !std::ranges::all_of(
               std::array<Vec2, 5>{{{0, 0}, {step, 0}, {-step, 0}, {0, step}, {0, -step}}},
               [&](Vec2 aside) {
                 return streamer.has_blocks_at({at.x + aside.x, at.y + aside.y});
               });
  }

  /// Measures the true error of the picture ahead, at every 12th pixel.
  Result<void> look(const Streamer& streamer) {
    const std::optional<Snapshot> shown = streamer.ground();
    return shown ? true_error_.add(host_, *shown, viewer_, 12) : Result<void>();
  }

  Result<void> fly(const World& world, Streamer& streamer, std::array<Vec2, 2> ends, int frames,
                   const Progress& progress, Report& report) {
    move_to(world, ends[0]);
    if (ends[0] != ends[1]) viewer_.direction = {ends[1].x - ends[0].x, ends[1].y - ends[0].y, 0};
    const Result<double> first_view =
        hover(streamer, progress, [&] { return streamer.is_built(); });
    if (!first_view) return first_view.error();
    if (const Result<void> looked = look(streamer); !looked) return looked;
    std::vector<double> ticks;
    std::vector<double> memory{peak_mib()};
    int gaps = 0;
    StreamFigures most{.block_distance = settings_.block_distance};
    for (int count = 1; count <= frames; ++count) {
      const double share = static_cast<double>(count) / frames;
      if (!progress(share)) return cancelled();
      const Vec2 at{std::lerp(ends[0].x, ends[1].x, share), std::lerp(ends[0].y, ends[1].y, share)};
      move_to(world, at);
      const Result<double> taken = frame(streamer);
      if (!taken) return taken.error();
      ticks.push_back(*taken);
      gaps += has_gap(world.snapshot(), streamer, at) ? 1 : 0;
      const StreamFigures now = streamer.figures();
      most = {.tiles = std::max(most.tiles, now.tiles),
              .bytes = std::max(most.bytes, now.bytes + now.chunk_bytes),
              .coarsening = std::max(most.coarsening, now.coarsening),
              .chunks = std::max(most.chunks, now.chunks),
              .block_distance = std::min(most.block_distance, now.block_distance)};
      if (share * 4 >= static_cast<double>(memory.size())) {
        if (const Result<void> looked = look(streamer); !looked) return looked;
      }
      while (share * 4 >= static_cast<double>(memory.size())) memory.push_back(peak_mib());
    }
    std::ranges::sort(ticks);
    report = {{"frames", frames},
              {"frames_with_gaps", gaps},
              {"first_view_ms", *first_view},
              {"tick_ms_median", ticks[ticks.size() / 2]},
              {"tick_ms_p99", ticks[ticks.size() * 99 / 100]},
              {"tick_ms_max", ticks.back()},
              {"peak_mib", peak_mib()},
              {"peak_mib_by_quarter", memory},
              {"mesh_mib", static_cast<double>(most.bytes) / 0x1p20},
              {"tiles", most.tiles},
              {"tiles_created", streamer.figures().created},
              {"chunks", most.chunks},
              {"block_distance", most.block_distance},
              {"pixel_error", viewer_.pixel_error * most.coarsening},
              {"true_error_p99", true_error_.within(0.99)},
              {"sent_mib", static_cast<double>(streamer.figures().sent_bytes) / 0x1p20}};
    return {};
  }

  /// The edit is not saved.
  Result<void> time_an_edit(World& world, Streamer& streamer, Report& report) {
    const Clock::time_point start = Clock::now();
    const double radius = 16 * world.snapshot().grid().spacing;
    const Vec2 at{viewer_.eye.x, viewer_.eye.y};
    const std::optional<BlockHit> block = block_under(world.snapshot(), at);
    const Result<Applied> edited = world.apply(block ? Edit(FillBlocks{block->at, block->at, "air"})
                                                     : Raise{{{at}, radius}, 1});
    report["edit_to_mesh_ms"] = nullptr;
    if (!edited || !edited->changed) return {};
    const Result<double> shown = hover(streamer, {}, [&] {
      return block ? streamer.is_built()
                   : streamer.ground().value_or(world.snapshot()).hash() == world.hash();
    });
    if (!shown) return shown.error();
    report["edit_to_mesh_ms"] = milliseconds_since(start);
    return {};
  }

  std::string file_;
  std::optional<Vec2> from_;
  std::optional<Vec2> to_;
  double speed_ = 300;
  double height_ = 100;
  double memory_ = 256;
  std::uint64_t block_distance_ = 512;
  bool is_real_time_ = false;
  StreamSettings settings_{.parts = SceneParts::visible()};
  Viewer viewer_;
  probe::KeepingHost host_;
  probe::TrueError true_error_;
};

}  // namespace

void add_flying_commands(Commands& commands) { commands.push_back(std::make_unique<Fly>()); }

}  // namespace berm::cli
