#pragma once

#include "stream/planner.hpp"
#include "stream/tick_clock.hpp"

namespace berm {

/// Keeps a host supplied with tiles: it plans swaps, has their jobs done, and shows them in order.
class TileStream {
 public:
  /// `settings` has its share of the memory, which may change between ticks.
  TileStream(const World& world, MeshHost& host, const StreamSettings& settings, Snapshot ground);
  TileStream(const TileStream&) = delete;
  TileStream& operator=(const TileStream&) = delete;
  ~TileStream();

  /// Morphs go on by the share `morph_step` of their way. At 1 or more, none begins.
  Result<void> tick(std::span<const Viewer> viewers, const TickClock& clock, int batch,
                    double morph_step);
  /// Does, or waits for, all the jobs that have been started.
  void finish_jobs() { job_queue_.finish(); }
  void set_areas(std::span<const Area> areas) {
    is_planned_ = !planner_.set_areas(areas) && is_planned_;
  }
  /// What to show in place of the world's newest snapshot.
  void set_wanted(std::optional<Snapshot> ground) { wanted_ = std::move(ground); }
  /// Its share of the memory has changed.
  void plan_anew() {
    planner_.forget_fullness();
    is_planned_ = false;
  }

  bool is_built() const;
  /// It fails if memory is too small for the colliders. A tick says that only once.
  Result<void> check_colliders() const;
  /// The snapshot that the host's tiles show.
  const Snapshot& shown() const { return shown_; }
  DeliveredTiles& delivered() { return delivered_; }
  StreamFigures figures() const;

 private:
  std::size_t pending() const;

  Result<void> show_built_swaps(const TickClock& clock, int batch);
  /// False if the time ran out first.
  Result<bool> prepare(Swap& swap, const TickClock& clock);
  void note_refusal();
  Result<void> show_first_swap();
  /// Builds and shows the roots of ground that is in view and has no tile.
  Result<void> cover_view();
  void drop_swaps();
  void follow_edits();
  Snapshot wanted() const { return wanted_ ? *wanted_ : world_.snapshot(); }
  void survey_edits();
  void survey(const Snapshot& now, std::size_t entries, EditSurvey::ReadChanges read_changes);
  void show_ground(Snapshot ground);
  void plan_detail(const TickClock& clock, bool may_morph);
  void start_jobs();

  const World& world_;
  const StreamSettings& settings_;
  TileRecipe recipe_;
  Snapshot shown_;
  std::optional<Snapshot> wanted_;
  /// Toward a snapshot that the journal does not lead to. Swaps go on meanwhile.
  std::shared_ptr<ChangeSearch> search_;
  /// The edit that is on its way: it is being surveyed, or `is_edit_planned_` as the first swap.
  std::shared_ptr<EditSurvey> edit_;
  bool is_edit_planned_ = false;
  /// Whether the last tick ended with nothing newer to show.
  bool is_current_ = false;
  /// The last edit cost other swaps their turn, so one of those is shown before the next edit.
  /// Otherwise a world that is edited in every frame would never be streamed.
  bool is_starved_ = false;
  DeliveredTiles delivered_;
  Planner planner_;
  /// What the host has lately needed to take a tile.
  double seconds_a_byte_ = 0;
  /// Whether there is nothing more to plan, as things stand.
  bool is_planned_ = false;
  bool has_put_off_ = false;
  std::uint64_t dropped_ = 0;
  /// Of the tiles that were shown since the last tick ended.
  Result<void> status_;
  JobQueue job_queue_;  // Last, so that its jobs end first.
};

}  // namespace berm
