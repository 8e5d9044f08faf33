// A tick shows the swaps that are ready, and then plans more, a frame or two ahead and no further.
// So little is lost when an edit or a teleport makes it drop them.

#include <chrono>

#include <berm/stream.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "stream/chunk_stream.hpp"
#include "stream/planner.hpp"

namespace berm {
namespace {

constexpr std::size_t max_viewers = 1024;

/// The most tiles that are being built or are waiting to be shown.
constexpr std::size_t tiles_ahead = 160;

/// Shares of a tick's time: what showing should take, after which planning is put off to the next
/// tick, and after which it stops.
constexpr double showing_share = 0.5;
constexpr double last_start_of_planning = 0.3;
constexpr double planning_share = 0.55;
/// Blocks come after the ground, and stop at this.
constexpr double blocks_share = 0.7;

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
  return require_range("the collision distance", settings.collision_distance.value_or(0), 0,
                       settings.view_distance);
}

std::uint16_t bits_that_show_on(Surface surface) {
  if (surface == Surface::water) return changed::water;
  return changed::heights | changed::paint | changed::ground_class | changed::holes |
         changed::features | (surface == Surface::top ? changed::cover : 0);
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

class Streamer::Engine {
 public:
  Engine(const World& world, const Snapshot& ground, MeshHost& host, StreamSettings settings)
      : world_(world),
        settings_(std::move(settings)),
        cursor_{ground.sequence(), bits_that_show_on(settings_.surface),
                Cursor::Entries::full_detail},
        delivered_(host, ground.grid()),
        planner_(settings_, delivered_, ground),
        batch_(settings_.first_budget.batch),
        memory_(settings_.memory),
        chunks_(world, host, settings_),
        job_queue_(View::of(ground).executor()) {
    if (!settings_.clock) settings_.clock = steady_seconds;
  }

  Result<void> tick(std::span<const Viewer> viewers, double frame_time) {
    delivered_.forget_events();
    if (viewers.size() > max_viewers) {
      return fail(ErrorCode::limit, "there are {} viewers; the limit is {}", viewers.size(),
                  max_viewers);
    }
    for (const Viewer& viewer : viewers) {
      BERM_TRY(validate(viewer));
    }
    if (has_been_built_ && !settings_.follow) return {};
    began_ = settings_.clock();
    batch_ = std::clamp(frame_time > settings_.slow_frame ? batch_ / 2 : batch_ + 1 + batch_ / 8, 1,
                        budget().batch);

    const bool has_blocks = chunks_.wake();
    const bool has_ground = planner_.ground().has_ground();
    if (has_blocks && has_ground && std::exchange(settings_.memory, memory_ / 2) == memory_)
      is_planned_ = false;
    if (has_ground) BERM_TRY(tick_ground(viewers));
    is_planned_ = is_planned_ || !has_ground;
    if (has_blocks) {
      BERM_TRY(chunks_.tick(viewers, settings_.memory, !has_been_built_,
                            [&] { return !has_used(has_ground ? blocks_share : showing_share); }));
    }
    if (!shown_ground_) shown_ground_ = planner_.ground();
    has_been_built_ = has_been_built_ || (is_built() && !viewers.empty());
    return std::exchange(status_, {});
  }

  bool is_built() const { return is_planned_ && planner_.swaps().empty() && chunks_.is_built(); }
  const ChunkStream& chunks() const { return chunks_; }
  const std::optional<Snapshot>& ground() const { return shown_ground_; }
  DeliveredTiles& delivered() { return delivered_; }
  int top() const { return planner_.top(); }

  StreamFigures figures() const {
    StreamFigures figures{.tiles = delivered_.tiles(),
                          .bytes = delivered_.bytes(),
                          .pending = pending(),
                          .building = job_queue_.has_workers() ? job_queue_.unfinished() : 0,
                          .batch = batch_,
                          .coarsening = delivered_.tiles() > 0 ? planner_.coarsening() : 1,
                          .created = delivered_.created(),
                          .dropped = dropped_};
    chunks_.add_to(figures);
    return figures;
  }

 private:
  Result<void> tick_ground(std::span<const Viewer> viewers) {
    BERM_TRY(show_ready_swaps(false));
    if (planner_.follow(viewers)) is_planned_ = false;
    const bool is_exposed = !is_planned_ && !planner_.is_view_covered();
    read_journal(is_exposed);
    if (!is_planned_) planner_.plan_roots();
    if (is_exposed) {
      start_jobs(SIZE_MAX);
      job_queue_.finish();
      BERM_TRY(show_ready_swaps(true));
    }
    if (!is_planned_) plan_detail();
    start_jobs(lookahead());
    // With no workers, one tile is built however little time is left.
    if (!job_queue_.has_workers()) job_queue_.help();
    while ((!job_queue_.has_workers() || !has_been_built_) && !has_used(planning_share) &&
           job_queue_.help()) {
    }
    return {};
  }

  const TickBudget& budget() const {
    return has_been_built_ ? settings_.budget : settings_.first_budget;
  }
  bool has_used(double share) const {
    return settings_.clock() - began_ >= share * budget().seconds;
  }
  std::size_t lookahead() const { return std::min(tiles_ahead, planner_.tile_limit() / 10); }

  std::size_t pending() const {
    std::size_t jobs = 0;
    for (const Swap& swap : planner_.swaps()) jobs += swap.jobs.size();
    return jobs;
  }

  Result<void> show_ready_swaps(bool all) {
    std::deque<Swap>& swaps = planner_.swaps();
    for (std::size_t shown = 0; !swaps.empty() && swaps.front().is_ready(); swaps.pop_front()) {
      Swap& swap = swaps.front();
      const double start = settings_.clock();
      const auto size = static_cast<double>(swap.jobs.size());
      const bool is_over =
          shown + swap.jobs.size() > static_cast<std::size_t>(batch_) ||
          start - began_ + size * seconds_a_tile_ > showing_share * budget().seconds;
      if (!all && shown > 0 && is_over) break;
      is_planned_ = false;
      BERM_TRY(delivered_.show(swap));
      seconds_a_tile_ += ((settings_.clock() - start) / std::max(size, 1.0) - seconds_a_tile_) / 8;
      shown += swap.jobs.size();
      for (auto& job : swap.jobs) {
        if (status_) status_ = job->status;
        job_queue_.discard(std::move(job));
      }
    }
    note_shown_edits();
    return {};
  }

  void note_shown_edits() {
    if (changes_.empty() || (!planner_.swaps().empty() && planner_.swaps().front().is_edit)) return;
    changes_.clear();
    shown_ground_ = planner_.ground();
  }

  /// An edit that is on its way is finished before the next is looked at, or a stroke would never
  /// show. It is planned again if the swaps `must_drop` anyway.
  void read_journal(bool must_drop) {
    if (!changes_.empty() && !must_drop) return;
    const std::vector<Change> news = world_.changes_since(cursor_);
    if (news.empty() && !must_drop) return;
    changes_.insert(changes_.end(), news.begin(), news.end());
    dropped_ += pending();
    job_queue_.clear();
    planner_.drop_swaps();
    is_planned_ = false;
    if (changes_.empty()) return;
    // Another thread may have edited since, and the snapshot must hold no change that is not known.
    // Those that it does not hold yet are read again later.
    const Snapshot ground = world_.snapshot().surface(settings_.surface);
    std::ranges::copy(world_.changes_since(cursor_), std::back_inserter(changes_));
    if (changes_.back().sequence > ground.sequence()) cursor_.sequence = ground.sequence();
    planner_.plan_edits(ground, changes_);
    note_shown_edits();
  }

  void plan_detail() {
    std::size_t counted = planner_.swaps().size();
    const std::size_t before = counted;
    std::size_t jobs = pending();
    const std::size_t most = lookahead();
    has_put_off_ = !has_put_off_ && has_used(last_start_of_planning);
    if (jobs >= most || has_put_off_) return;
    is_planned_ = planner_.plan_detail([&] {
      for (; counted < planner_.swaps().size(); ++counted)
        jobs += planner_.swaps()[counted].jobs.size();
      return counted == before || (jobs < most && !has_used(planning_share));
    });
  }

  /// The first swap is started whole, however large.
  void start_jobs(std::size_t most) {
    std::size_t ahead = 0;

    for (Swap& swap : planner_.swaps()) {
      if (ahead >= most) break;
      for (; swap.started < swap.jobs.size(); ++swap.started)
        job_queue_.add(swap.jobs[swap.started]);
      ahead += swap.jobs.size();
    }
    job_queue_.start();
  }

  const World& world_;
  StreamSettings settings_;
  Cursor cursor_;
  DeliveredTiles delivered_;
  Planner planner_;
  /// That the host has not been given yet.
  std::vector<Change> changes_;
  std::optional<Snapshot> shown_ground_;
  int batch_;
  double began_ = 0;
  /// That the host has taken lately.
  double seconds_a_tile_ = 0;
  /// Whether there is nothing more to plan, as things stand.
  bool is_planned_ = false;
  bool has_put_off_ = false;
  bool has_been_built_ = false;
  std::uint64_t dropped_ = 0;
  /// Of the tiles that were shown since the last tick ended.
  Result<void> status_;
  /// All of it; `settings_` has the ground's share.
  std::size_t memory_;
  ChunkStream chunks_;
  MeshJobQueue job_queue_;  // Last, so that its jobs end first.
};

Result<Streamer> Streamer::create(const World& world, MeshHost& host,
                                  const StreamSettings& settings) {
  BERM_TRY(validate(settings));
  return Streamer(
      std::make_unique<Engine>(world, world.snapshot().surface(settings.surface), host, settings));
}

Streamer::Streamer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;
Streamer::~Streamer() = default;

Result<void> Streamer::tick(std::span<const Viewer> viewers, double frame_time) {
  return engine_->tick(viewers, frame_time);
}

std::span<const TileEvent> Streamer::events() const { return engine_->delivered().events(); }
std::optional<Snapshot> Streamer::ground() const { return engine_->ground(); }
bool Streamer::is_ready() const { return engine_->ground().has_value(); }
bool Streamer::is_built() const { return engine_->is_built(); }
bool Streamer::has_created() const { return engine_->delivered().created() + figures().chunks > 0; }
bool Streamer::has_blocks_at(Vec2 point) const { return engine_->chunks().has(point); }
StreamFigures Streamer::figures() const { return engine_->figures(); }
void Streamer::set_debug_look(DebugLook look) { engine_->delivered().host().set_debug_look(look); }

std::optional<TileKey> Streamer::rendered_at(Vec2 point) const {
  return engine_->delivered().tile_at(point, engine_->top());
}

}  // namespace berm
