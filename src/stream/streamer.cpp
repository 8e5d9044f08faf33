// Shares one budget of time and of memory between the tiles and the blocks.

#include <chrono>
#include <climits>

#include <berm/stream.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "stream/chunk_stream.hpp"
#include "stream/tile_stream.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr std::size_t max_viewers = 1024;

constexpr double max_solid_tiles = 4096;

/// Blocks come after the ground, and stop at this share of a tick's time; or at the second, where
/// there is no ground.
constexpr double blocks_share = 0.7;
constexpr double lone_blocks_share = 0.5;

Result<void> validate(const StreamSettings& settings) {
  BERM_TRY(require_within_limit("the view distance", settings.view_distance, 1, 10e6));
  BERM_TRY(require_range("the least move", settings.least_move, 0, 1e6));
  for (const TickBudget& budget : {settings.budget, settings.first_budget}) {
    BERM_TRY(require_range("a tick's seconds", budget.seconds, 0, 1e6));
    BERM_TRY(require_range("a tick's batch", budget.batch, 1, 1e9));
  }
  BERM_TRY(require_range("the seconds of a slow frame", settings.slow_frame, 0, 1e6));
  BERM_TRY(
      require_range("the memory in MiB", static_cast<double>(settings.memory >> 20U), 8, 0x1p44));
  BERM_TRY(require_range("the surface", static_cast<int>(settings.surface), 0,
                         static_cast<int>(Surface::water)));
  BERM_TRY(require_range("the block distance", settings.block_distance, 0, 2048));
  BERM_TRY(require_range("the mesher", static_cast<int>(settings.blocks.mesher), 0,
                         static_cast<int>(Mesher::greedy)));
  BERM_TRY(require_range("the seconds of a morph", settings.morph_seconds, 0, 60));
  BERM_TRY(require_range("the most tiles", static_cast<double>(settings.max_tiles.value_or(64)), 64,
                         0x1p64));
  BERM_TRY(validate(settings.parts));
  return require_range("the collision distance", settings.collision_distance.value_or(0), 0,
                       settings.view_distance);
}

Result<void> validate(std::span<const Viewer> viewers) {
  if (viewers.size() > max_viewers) {
    return fail(ErrorCode::limit, "there are {} viewers; the limit is {}", viewers.size(),
                max_viewers);
  }
  for (const Viewer& viewer : viewers) BERM_TRY(validate(viewer));
  return {};
}

Result<void> validate(std::span<const Area> areas, const Grid& grid) {
  double tiles = 0;
  for (const Area& area : areas) {
    for (const Vec2 corner : {area.min, area.max})
      BERM_TRY(require_position("a corner of a collision area", corner));
    if (is_empty(area))
      return fail("a collision area is empty: its min lies east or north of its max");
    const Vec2 size = extent(area) * (1 / (grid.spacing * tile_cells));
    tiles += (size.x + 1) * (size.y + 1);
  }
  if (tiles <= max_solid_tiles) return {};
  return fail(ErrorCode::limit,
              "the areas hold more than {} tiles; keep to the ground about what moves",
              max_solid_tiles);
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

class Streamer::Engine {
 public:
  Engine(const World& world, MeshHost& host, StreamSettings settings)
      : settings_(std::move(settings)),
        memory_(settings_.memory),
        batch_(settings_.first_budget.batch),
        tiles_(world, host, settings_, world.snapshot().surface(settings_.surface)),
        chunks_(host, settings_, tiles_.shown()) {
    if (!settings_.clock) settings_.clock = steady_seconds;
  }

  Result<void> tick(std::span<const Viewer> viewers, double frame_time) {
    tiles_.delivered().forget_events();
    BERM_TRY(validate(viewers));
    const TickBudget& budget = has_been_built_ ? settings_.budget : settings_.first_budget;
    batch_ = std::clamp(frame_time > settings_.slow_frame ? batch_ / 2 : batch_ + 1 + batch_ / 8, 1,
                        budget.batch);
    const bool morphs = settings_.parts.ground == GroundForm::images && has_been_built_ &&
                        frame_time > 0 && settings_.morph_seconds > 0;
    // A morph takes a few frames, however slow they are.
    const double morph_step = morphs ? std::min(frame_time / settings_.morph_seconds, 0.5) : 1;
    return step(viewers, budget.seconds, batch_, morph_step);
  }

  Result<void> finish(std::span<const Viewer> viewers) {
    tiles_.delivered().forget_events();
    BERM_TRY(validate(viewers));
    for (;;) {
      BERM_TRY(step(viewers, HUGE_VAL, INT_MAX, 1));
      if (is_built()) return tiles_.check_colliders();
      tiles_.finish_jobs();
      chunks_.finish_jobs();
    }
  }

  Result<void> set_collision_areas(std::span<const Area> areas) {
    BERM_TRY(validate(areas, tiles_.shown().grid()));
    if (!settings_.follow)
      return fail("the streamer does not follow, so it takes no collision areas");
    has_areas_ = !areas.empty();
    tiles_.set_areas(areas);
    chunks_.set_areas(areas);
    return {};
  }

  Result<void> show(std::optional<Snapshot> ground) {
    if (!settings_.follow) return fail("the streamer does not follow, so it shows no other ground");
    if (ground && View::of(*ground).residency() != View::of(tiles_.shown()).residency())
      return fail("the snapshot is not of the streamer's world");
    tiles_.set_wanted(std::move(ground));
    return {};
  }

  bool is_built() const { return has_ticked_ && tiles_.is_built() && chunks_.is_built(); }
  bool has_ticked() const { return has_ticked_; }
  TileStream& tiles() { return tiles_; }
  const ChunkStream& chunks() const { return chunks_; }

  StreamFigures figures() const {
    StreamFigures figures = tiles_.figures();
    figures.batch = batch_;
    chunks_.add_to(figures);
    return figures;
  }

 private:
  bool has_stopped() const { return has_been_built_ && !settings_.follow; }

  Result<void> step(std::span<const Viewer> viewers, double seconds, int batch, double morph_step) {
    if (has_stopped()) return {};
    const TickClock clock(settings_.clock, seconds);
    has_ticked_ = true;
    Result<void> ticked = tiles_.tick(viewers, clock, batch, morph_step);
    if (chunks_.follow(tiles_.shown())) {
      const bool has_ground = tiles_.shown().has_ground();
      const Result<void> of_blocks = chunks_.tick(viewers, has_ground ? memory_ / 2 : memory_, [&] {
        return !clock.has_used(has_ground ? blocks_share : lone_blocks_share);
      });
      // In steps, so that each chunk does not have the tiles planned anew.
      const std::size_t part = memory_ / 16;
      const std::size_t left =
          memory_ - std::min(memory_ / 2, (chunks_.bytes() / 3 * 4 / part + 1) * part);
      if (std::exchange(settings_.memory, left) != left) tiles_.plan_anew();
      if (ticked) ticked = of_blocks;
    }
    has_been_built_ = has_been_built_ || (is_built() && (has_areas_ || !viewers.empty()));
    return ticked;
  }

  /// Its memory is what the blocks leave to the tiles.
  StreamSettings settings_;
  /// That of both together.
  std::size_t memory_;
  int batch_;
  bool has_ticked_ = false;
  bool has_areas_ = false;
  bool has_been_built_ = false;
  TileStream tiles_;
  ChunkStream chunks_;
};

Result<Streamer> Streamer::create(const World& world, MeshHost& host,
                                  const StreamSettings& settings) {
  BERM_TRY(validate(settings));
  return Streamer(std::make_unique<Engine>(world, host, settings));
}

Streamer::Streamer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;
Streamer::~Streamer() = default;

Result<void> Streamer::tick(std::span<const Viewer> viewers, double frame_time) {
  return engine_->tick(viewers, frame_time);
}

Result<void> Streamer::finish(std::span<const Viewer> viewers) { return engine_->finish(viewers); }

Result<void> Streamer::set_collision_areas(std::span<const Area> areas) {
  return engine_->set_collision_areas(areas);
}

Result<void> Streamer::show(std::optional<Snapshot> ground) {
  return engine_->show(std::move(ground));
}

std::span<const TileEvent> Streamer::events() const {
  return engine_->tiles().delivered().events();
}

std::optional<Snapshot> Streamer::ground() const {
  return is_ready() ? std::optional(engine_->tiles().shown()) : std::nullopt;
}

bool Streamer::is_ready() const { return engine_->has_ticked(); }
bool Streamer::is_built() const { return engine_->is_built(); }
bool Streamer::has_created() const { return figures().sent_bytes > 0; }
std::optional<TileKey> Streamer::rendered_at(Vec2 point) const {
  return engine_->tiles().delivered().tile_at(point);
}
bool Streamer::has_blocks_at(Vec2 point) const { return engine_->chunks().has(point); }
StreamFigures Streamer::figures() const { return engine_->figures(); }
void Streamer::set_debug_look(DebugLook look) {
  engine_->tiles().delivered().host().set_debug_look(look);
}

}  // namespace berm
