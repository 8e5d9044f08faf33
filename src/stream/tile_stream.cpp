// A tick shows the swaps that are built, and then plans more, a frame or two ahead and no further.
// So little is lost when an edit or a teleport makes it drop them.

#include "stream/tile_stream.hpp"

#include <berm/limits.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Shares of a tick's time: what showing should take, after which planning is put off to the next
/// tick, and after which it stops.
constexpr double showing_share = 0.5;
constexpr double last_start_of_planning = 0.3;
constexpr double planning_share = 0.55;

/// A swap with more jobs than this is prepared over as many ticks as it needs. It is shown in the
/// last of those only if no more than that share of its time is gone.
constexpr std::size_t jobs_of_a_small_swap = 24;
constexpr double last_start_of_a_large_swap = 0.1;

/// An edit with no more entries than this in the journal is surveyed within the tick, which saves a
/// frame and costs less than waking a worker.
constexpr std::uint64_t entries_of_a_small_edit = 128;

/// One tile's instances may take this share of the memory.
constexpr std::size_t instance_bytes = 60;
constexpr std::size_t fullest_tiles = 64;

/// A root is at least as wide as the view distance, so a viewer needs few.
int top_level_for(const Grid& grid, double view_distance) {
  int level = 0;
  while (level < limits::level - max_stitch && spacing_at(grid, level) * tile_cells < view_distance)
    ++level;
  return level;
}

}  // namespace

TileStream::TileStream(const World& world, MeshHost& host, const StreamSettings& settings,
                       Snapshot ground)
    : world_(world),
      settings_(settings),
      recipe_{settings.parts, settings.mesh, settings.memory / fullest_tiles / instance_bytes},
      shown_(std::move(ground)),
      delivered_(host, shown_.grid(),
                 top_level_for(shown_.grid(), settings.view_distance + settings.least_move),
                 recipe_),
      planner_(settings, recipe_, delivered_, shown_),
      job_queue_(View::of(shown_).executor()) {}

TileStream::~TileStream() {
  for (Swap& swap : planner_.swaps()) delivered_.abandon(swap);
}

Result<void> TileStream::tick(std::span<const Viewer> viewers, const TickClock& clock, int batch,
                              double morph_step) {
  if (delivered_.morphs().advance(morph_step)) is_planned_ = false;
  if (planner_.follow(viewers)) is_planned_ = false;
  Result<void> shown = show_built_swaps(clock, batch);
  if (!shown) note_refusal();
  if (!is_planned_ && shown_.has_ground() && !planner_.is_view_covered()) {
    const Result<void> covered = cover_view();
    if (shown) shown = covered;
  }
  follow_edits();
  is_current_ = !search_ && are_alike(wanted(), shown_);
  delivered_.tell_morphs();

  is_planned_ = is_planned_ || !shown_.has_ground();
  if (!is_planned_ && (!edit_ || is_edit_planned_)) {
    planner_.plan_roots(false);
    plan_detail(clock, morph_step < 1);
  }
  start_jobs();
  // With no workers, one job is done however little time is left.
  while (!job_queue_.has_workers() && job_queue_.help() && !clock.has_used(planning_share)) {
  }
  return shown ? std::exchange(status_, {}) : shown;
}

bool TileStream::is_built() const {
  return is_planned_ && is_current_ && !edit_ && planner_.swaps().empty() &&
         delivered_.morphs().moving() == 0;
}

StreamFigures TileStream::figures() const {
  return {.tiles = delivered_.tiles(),
          .bytes = delivered_.bytes(),
          .pending = pending(),
          .building = job_queue_.has_workers() ? job_queue_.unfinished() : 0,
          .coarsening = delivered_.tiles() > 0 ? planner_.coarsening() : 1,
          .created = delivered_.created(),
          .dropped = dropped_,
          .sent_bytes = delivered_.sent_bytes()};
}

std::size_t TileStream::pending() const {
  std::size_t jobs = 0;
  for (const Swap& swap : planner_.swaps()) jobs += swap.jobs.size();
  return jobs;
}

Result<void> TileStream::show_built_swaps(const TickClock& clock, int batch) {
  std::deque<Swap>& swaps = planner_.swaps();
  for (std::size_t shown = 0; !swaps.empty() && swaps.front().is_built();) {
    Swap& swap = swaps.front();
    const std::size_t size = swap.states.empty() ? 0 : swap.jobs.size();
    const auto bytes = static_cast<double>(swap.bytes);
    const bool is_over = shown + size > static_cast<std::size_t>(batch) ||
                         clock.has_used(showing_share, bytes * seconds_a_byte_);
    if ((shown > 0 && is_over) || !delivered_.has_morphed_for(swap)) break;
    if (const std::size_t growth = swap.wished_by ? delivered_.growth_by(swap) : 0;
        swap.wished_by && growth > 0 && delivered_.bytes() + growth > settings_.memory) {
      delivered_.nodes()[*swap.wished_by].refused_bytes = growth;
      drop_swaps();
      break;
    }
    const double start = clock.now();
    const bool is_timed = swap.prepared == 0 && bytes > 0;
    const Result<bool> is_prepared = prepare(swap, clock);
    BERM_TRY(is_prepared);
    if (!*is_prepared) break;
    BERM_TRY(show_first_swap());
    if (is_timed) seconds_a_byte_ += ((clock.now() - start) / bytes - seconds_a_byte_) / 8;
    shown += size;
  }
  return {};
}

Result<bool> TileStream::prepare(Swap& swap, const TickClock& clock) {
  const bool is_large = swap.jobs.size() > jobs_of_a_small_swap;
  bool has_begun = false;
  while (swap.prepared < swap.jobs.size()) {
    const auto bytes = static_cast<double>(swap.jobs[swap.prepared]->bytes);
    if (is_large && has_begun && clock.has_used(showing_share, bytes * seconds_a_byte_))
      return false;
    BERM_TRY(delivered_.prepare_next(swap));
    has_begun = has_begun || bytes > 0;
  }
  // Showing so many tiles may take a tick of its own.
  return !is_large || !has_begun || !clock.has_used(last_start_of_a_large_swap);
}

/// A swap that the host keeps refusing must not hold up the merges that would make room in it.
void TileStream::note_refusal() {
  Swap& swap = planner_.swaps().front();
  if (std::exchange(swap.refused_at, swap.prepared) == swap.prepared && !swap.is_edit) drop_swaps();
}

Result<void> TileStream::show_first_swap() {
  Swap& swap = planner_.swaps().front();
  is_planned_ = false;
  BERM_TRY(delivered_.show(swap, shown_));
  for (const auto& job : swap.jobs) {
    if (status_ && !job->status) status_ = job->status;
  }
  is_starved_ = is_starved_ && swap.is_edit;
  if (swap.is_edit) show_ground(std::exchange(edit_, nullptr)->ground());
  job_queue_.discard(std::make_shared<Swap>(std::move(swap)));
  planner_.swaps().pop_front();
  return {};
}

Result<void> TileStream::cover_view() {
  drop_swaps();
  // With nothing to meet, they may as well be of the newest ground.
  if (delivered_.nodes().size() == 0) show_ground(wanted().surface(settings_.surface));
  planner_.plan_roots(true);
  while (!planner_.swaps().empty()) {
    Swap& swap = planner_.swaps().front();
    BERM_TRY(parallel_for(View::of(shown_).executor(), swap.jobs.size(),
                          [&](std::size_t index) -> Result<void> {
                            swap.jobs[index]->perform();
                            return {};
                          }));
    swap.started = swap.jobs.size();
    while (swap.prepared < swap.jobs.size()) BERM_TRY(delivered_.prepare_next(swap));
    BERM_TRY(show_first_swap());
  }
  return {};
}

/// An edit that is dropped with them is surveyed again.
void TileStream::drop_swaps() {
  dropped_ += pending();
  job_queue_.clear();
  search_.reset();
  for (Swap& swap : planner_.swaps()) delivered_.abandon(swap);
  job_queue_.discard(std::make_shared<std::deque<Swap>>(planner_.drop_swaps()));
  planner_.set_ground(shown_);
  edit_.reset();
  is_planned_ = false;
}

/// An edit that is on its way is finished before the next is looked at, or a stroke would never
/// show.
void TileStream::follow_edits() {
  if (!edit_) survey_edits();
  if (!edit_ || is_edit_planned_ || !edit_->is_done()) return;
  if (edit_->touches_nothing()) {
    show_ground(std::exchange(edit_, nullptr)->ground());
    return;
  }
  planner_.plan_edit(*edit_);
  is_edit_planned_ = true;
}

void TileStream::survey_edits() {
  if ((is_starved_ && !planner_.swaps().empty()) || (search_ && !search_->is_done())) return;
  if (const std::shared_ptr<ChangeSearch> found = std::exchange(search_, nullptr)) {
    if (status_) status_ = found->status;
    survey(found->now, found->changes.size(), [found] { return found->changes; });
    return;
  }
  const Snapshot now = wanted();
  if (View::of(now).state() == View::of(shown_).state()) return;
  if (are_alike(now, shown_) || !shown_.has_ground()) {
    show_ground(now.surface(settings_.surface));
  } else if (now.is_preview() || shown_.is_preview() || now.sequence() < shown_.sequence()) {
    job_queue_.add(search_ = std::make_shared<ChangeSearch>(shown_, now));
  } else {
    // Entries that are newer than the snapshot only cost a tile that need not have been built.
    survey(now, now.sequence() - shown_.sequence(),
           [&world = world_, cursor = cursor_for(settings_, shown_)]() mutable {
             return world.changes_since(cursor);
           });
  }
}

void TileStream::survey(const Snapshot& now, std::size_t entries,
                        EditSurvey::ReadChanges read_changes) {
  const bool is_small = entries <= entries_of_a_small_edit;
  if (is_small) {
    std::vector<Change> changes = read_changes();
    if (changes.empty()) {
      show_ground(now.surface(settings_.surface));
      return;
    }
    read_changes = [own = std::move(changes)] { return own; };
  }
  const auto survey = std::make_shared<EditSurvey>(std::move(read_changes), settings_, delivered_,
                                                   now.surface(settings_.surface));
  if (is_small) survey->perform();
  // Swaps lie within the tiles that the host has, so they still hold if those are untouched.
  if (!is_small || !survey->touches_nothing() || planner_.is_adding_roots()) {
    is_starved_ = !planner_.swaps().empty();
    drop_swaps();
  }
  if (!is_small) job_queue_.add(survey);
  edit_ = survey;
  is_edit_planned_ = false;
}

void TileStream::show_ground(Snapshot ground) {
  planner_.set_ground(ground);
  // The last hold on an old state may be all that keeps a city in memory.
  job_queue_.discard(std::make_shared<Snapshot>(std::exchange(shown_, std::move(ground))));
}

void TileStream::plan_detail(const TickClock& clock, bool may_morph) {
  std::size_t counted = planner_.swaps().size();
  const std::size_t before = counted;
  std::size_t jobs = pending();
  const std::size_t most = planner_.lookahead();
  has_put_off_ = !has_put_off_ && clock.has_used(last_start_of_planning);
  if (jobs >= most || has_put_off_) return;
  const bool has_lacked_colliders = planner_.lacks_colliders();
  is_planned_ = planner_.plan_detail(may_morph, [&] {
    for (; counted < planner_.swaps().size(); ++counted)
      jobs += planner_.swaps()[counted].jobs.size();
    return counted == before || (jobs < most && !clock.has_used(planning_share));
  });
  if (!has_lacked_colliders && status_) status_ = check_colliders();
}

Result<void> TileStream::check_colliders() const {
  if (!planner_.lacks_colliders()) return {};
  return fail(ErrorCode::limit,
              "{} MiB cannot hold all the ground that wants a collider; raise the streamer's "
              "memory, or shorten its collision distance",
              settings_.memory >> 20U);
}

/// The first swap is started whole, however large.
void TileStream::start_jobs() {
  std::size_t ahead = 0;
  for (Swap& swap : planner_.swaps()) {
    if (ahead >= planner_.lookahead()) break;
    for (; swap.started < swap.jobs.size(); ++swap.started) job_queue_.add(swap.jobs[swap.started]);
    ahead += swap.jobs.size();
  }
  job_queue_.start();
}

}  // namespace berm
