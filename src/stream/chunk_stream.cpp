// Columns of chunks are ordered in rings about each viewer, the nearest first, and shown in that
// order as their jobs end. When memory runs out, the furthest column goes and the reach shrinks to
// it. After an edit, one job compares the two snapshots, and the chunks that it names are meshed
// again.

#include "stream/chunk_stream.hpp"

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "blocks/faces.hpp"
#include "ground/queries.hpp"
#include "stream/colliders.hpp"
#include "world/chunks.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Of a column of hills. A quarter of the memory is kept for those that are on their way.
constexpr std::size_t usual_column_bytes = std::size_t{256} << 10U;
constexpr std::size_t most_columns_ahead = 48;

std::int64_t square_of(std::int64_t x, std::int64_t y) { return x * x + y * y; }

}  // namespace

/// Meshes a column or some chunks, or finds which chunks an edit has changed.
struct ChunkStream::ChunkJob final : Job {
  ChunkJob(Snapshot from, const BlockMeshSettings& how)
      : snapshot(std::move(from)), settings(how) {}

  Result<void> run() override {
    if (earlier) {
      auto changed = snapshot.changed_chunks(*earlier, settings);
      BERM_TRY(changed);
      keys = std::move(*changed);
      return {};
    }
    if (column) {
      auto stored = chunks_in(View::of(snapshot).content(), TileBox{*column, *column});
      BERM_TRY(stored);
      keys = std::move(*stored);
    }
    for (const ChunkKey key : keys) {
      Result<ChunkMeshes> meshes = snapshot.block_meshes(key, settings);
      BERM_TRY(meshes);
      StreamedChunk& chunk = made.emplace_back(StreamedChunk{key, std::move(*meshes), snapshot});
      if (std::ranges::count(solid, column_of(key)) > 0)
        chunk.colliders = colliders_of(chunk.meshes);
    }
    return {};
  }

  Snapshot snapshot;
  BlockMeshSettings settings;
  std::optional<Snapshot> earlier;
  std::optional<TileKey> column;
  std::vector<ChunkKey> keys;
  /// The columns whose chunks get colliders.
  std::vector<TileKey> solid;
  /// Of the newest Column when it was made.
  std::uint64_t number = 0;
  std::vector<StreamedChunk> made;
  std::size_t shown = 0;
};

ChunkStream::ChunkStream(MeshHost& host, const StreamSettings& settings, const Snapshot& ground)
    : host_(host),
      settings_(settings),
      snapshot_(ground),
      job_queue_(View::of(ground).executor()) {}

ChunkStream::~ChunkStream() {
  while (!columns_.empty()) drop(columns_.begin()->first);
}

bool ChunkStream::follow(const Snapshot& ground) {
  if (settings_.block_distance == 0 && !settings_.parts.colliders) return false;
  const bool is_newer = !are_alike(ground, newer_ ? *newer_ : snapshot_);
  if (is_awake_ && is_newer) newer_ = ground;
  if (is_awake_ || (std::exchange(has_looked_, true) && !is_newer)) return is_awake_;
  snapshot_ = ground;
  if (storeys_of(View::of(ground).content()).empty()) return false;
  is_awake_ = true;
  // A viewer may be anywhere in its column, and so may a block.
  const int radius = settings_.block_distance == 0
                         ? 0
                         : (settings_.block_distance + chunk_blocks - 1) / chunk_blocks + 2;
  reach_ = full_reach_ = square_of(radius, 0);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) offsets_.push_back({x, y});
  }
  std::ranges::stable_sort(offsets_, {}, [](TileKey to) { return square_of(to.x, to.y); });
  return true;
}

void ChunkStream::set_areas(std::span<const Area> areas) {
  areas_.assign(areas.begin(), areas.end());
}

Result<void> ChunkStream::tick(std::span<const Viewer> viewers, std::size_t memory,
                               const std::function<bool()>& has_time) {
  const std::size_t for_shown = memory - memory / 4;
  follow(viewers);
  if (settings_.parts.colliders) BERM_TRY(find_solid_columns(viewers));
  for (bool first = true; !leaving_.empty() && (first || has_time()); first = false) {
    if (distance_of(leaving_.back()) >= reach_) drop(leaving_.back());
    leaving_.pop_back();
  }
  Result<void> shown = show(for_shown, has_time);
  if (is_idle()) {
    older_.reset();
    is_full_ = is_full_ || bytes_ >= for_shown - for_shown / 8;
    if (may_reach_further()) reach_ = std::min(full_reach_, reach_ + reach_ / 8 + 1);
  }
  order(std::clamp<std::size_t>(memory / 4 / usual_column_bytes, 2, most_columns_ahead));
  job_queue_.start();
  while (!job_queue_.has_workers() && job_queue_.help() && has_time()) {
  }
  return shown;
}

void ChunkStream::follow(std::span<const Viewer> viewers) {
  const auto centre_of = [&](const Viewer& viewer) {
    return columns_in(snapshot_.block_set().grid, {plan(viewer.eye), plan(viewer.eye)}).min;
  };
  if (std::ranges::equal(viewers, centres_, {}, centre_of)) return;
  centres_.resize(viewers.size());
  std::ranges::transform(viewers, centres_.begin(), centre_of);
  ordered_ = 0;
  is_full_ = false;
  find_leaving();
}

Result<void> ChunkStream::find_solid_columns(std::span<const Viewer> viewers) {
  const Snapshot& newest = newer_ ? *newer_ : snapshot_;
  const BlockGrid& grid = newest.block_set().grid;
  std::vector<TileBox>& boxes = next_boxes_;
  boxes.clear();
  for (const Area& area : areas_) boxes.push_back(columns_in(grid, area));
  for (const Viewer& viewer : viewers) {
    if (!settings_.collision_distance) break;
    boxes.push_back(columns_in(
        grid, grown({plan(viewer.eye), plan(viewer.eye)}, *settings_.collision_distance)));
  }
  if (boxes == solid_boxes_ && solid_hash_ == View::of(newest).state()->hash) return {};
  unsolid_.clear();
  for (const TileBox& box : boxes) {
    const Result<std::vector<ChunkKey>> chunks = chunks_in(View::of(newest).content(), box);
    BERM_TRY(chunks);
    for (const ChunkKey key : *chunks) unsolid_.push_back(column_of(key));
  }
  sort_tiles(unsolid_);
  solid_boxes_ = boxes;
  solid_hash_ = View::of(newest).state()->hash;
  find_leaving();
  return {};
}

void ChunkStream::find_leaving() {
  leaving_.clear();
  for (const auto& [key, column] : columns_) {
    if (distance_of(key) >= reach_) leaving_.push_back(key);
  }
}

std::int64_t ChunkStream::distance_of(TileKey column) const {
  for (const auto& [min, max] : solid_boxes_) {
    if (column.x + 1 >= min.x && column.x - 1 <= max.x && column.y + 1 >= min.y &&
        column.y - 1 <= max.y)
      return -1;
  }
  std::int64_t least = INT64_MAX;
  for (const TileKey centre : centres_)
    least = std::min(least, square_of(column.x - centre.x, column.y - centre.y));
  return least;
}

Result<void> ChunkStream::show(std::size_t memory, const std::function<bool()>& has_time) {
  for (bool is_first = true; !jobs_.empty() && jobs_.front()->is_done();) {
    ChunkJob& job = *jobs_.front();
    // The chunks of a small edit change together.
    for (const std::size_t from = job.shown; job.shown < job.made.size(); ++job.shown) {
      const bool may_stop = job.column || job.shown == from;
      if (!std::exchange(is_first, false) && may_stop && !has_time()) return {};
      BERM_TRY(show(job.made[job.shown], job.number, memory));
    }
    if (job.earlier) {
      is_comparing_ = false;
      for (const ChunkKey key : job.keys) {
        if (columns_.contains(column_of(key))) stale_.insert(key);
      }
    } else if (job.column) {
      end_column(job, *job.column);
    }
    const Result<void> status = job.status;
    job_queue_.discard(std::move(jobs_.front()));
    jobs_.pop_front();
    BERM_TRY(status);
  }
  return {};
}

void ChunkStream::end_column(const ChunkJob& job, TileKey key) {
  const auto own = columns_.find(key);
  if (own == columns_.end() || own->second.number > job.number) return;
  own->second.is_whole = true;
  // One that is ordered again, for its colliders, may have lost chunks to an edit meanwhile.
  for (const auto& [z, bytes] : std::vector(own->second.shown)) {
    const ChunkKey chunk{key.x, key.y, z};
    if (job.status && std::ranges::count(job.keys, chunk) == 0) remove(chunk, own->second);
  }
}

Result<void> ChunkStream::show(const StreamedChunk& chunk, std::uint64_t number,
                               std::size_t memory) {
  const auto own = columns_.find(column_of(chunk.key));
  if (own == columns_.end() || own->second.number > number) return {};
  const std::size_t had = chunks_;
  remove(chunk.key, own->second);
  const bool replaces = chunks_ < had;
  const std::size_t bytes = bytes_of(chunk);
  if (bytes == 0) return {};
  while (bytes_ + bytes > memory) {
    const TileKey furthest = std::ranges::max_element(columns_, {}, [&](const auto& entry) {
                               return distance_of(entry.first);
                             })->first;
    if (distance_of(furthest) < 0) {
      return fail(
          ErrorCode::limit,
          "{} MiB cannot hold all the blocks that want a collider; raise the streamer's memory",
          memory >> 20U);
    }
    reach_ = std::min(reach_, distance_of(furthest));
    is_full_ = true;
    drop(furthest);
    if (furthest == column_of(chunk.key)) return {};
  }
  Result<void> created = create(chunk, own->second);
  if (!created && replaces) restore(chunk.key, own->second);
  return created;
}

Result<void> ChunkStream::create(const StreamedChunk& chunk, Column& column) {
  BERM_TRY(host_.create_chunk(chunk));
  const std::size_t bytes = column.shown.emplace_back(chunk.key.z, bytes_of(chunk)).second;
  ++chunks_;
  bytes_ += bytes;
  sent_bytes_ += bytes;
  return {};
}

void ChunkStream::restore(ChunkKey key, Column& column) {
  ChunkJob job(older_.value_or(snapshot_), settings_.blocks);
  job.keys = {key};
  if (column.has_colliders) job.solid = {column_of(key)};
  // If this fails too, the caller has the error to give already.
  if (job.run() && bytes_of(job.made.front()) > 0)
    static_cast<void>(create(job.made.front(), column));
}

void ChunkStream::remove(ChunkKey key, Column& column) {
  const auto held = std::ranges::find(column.shown, key.z, [](const auto& of) { return of.first; });
  if (held == column.shown.end()) return;
  host_.remove_chunk(key);
  --chunks_;
  bytes_ -= held->second;
  column.shown.erase(held);
}

void ChunkStream::drop(TileKey column) {
  const auto own = columns_.find(column);
  if (own == columns_.end()) return;
  while (!own->second.shown.empty())
    remove({column.x, column.y, own->second.shown.back().first}, own->second);
  columns_.erase(own);
}

std::shared_ptr<ChunkStream::ChunkJob> ChunkStream::new_job() const {
  return std::make_shared<ChunkJob>(snapshot_, settings_.blocks);
}

void ChunkStream::add_job(std::shared_ptr<ChunkJob> job) {
  job->number = columns_made_;
  job_queue_.add(jobs_.emplace_back(std::move(job)));
}

void ChunkStream::order_column(TileKey key, bool with_colliders) {
  const auto [column, is_new] = columns_.try_emplace(key);
  if (!is_new && (!with_colliders || column->second.has_colliders)) return;
  column->second.number = ++columns_made_;
  column->second.has_colliders = with_colliders;
  std::shared_ptr<ChunkJob> job = new_job();
  job->column = key;
  if (with_colliders) job->solid = {key};
  add_job(std::move(job));
}

void ChunkStream::order(std::size_t lookahead) {
  if (newer_ && !is_comparing_) {
    older_ = std::exchange(snapshot_, *newer_);
    is_full_ = false;
    newer_.reset();
    std::shared_ptr<ChunkJob> job = new_job();
    job->earlier = older_;
    add_job(std::move(job));
    is_comparing_ = true;
  }
  while (!stale_.empty() && jobs_.size() <= lookahead) {
    std::shared_ptr<ChunkJob> job = new_job();
    while (!stale_.empty() && job->keys.size() < ChunkStep::count) {
      const TileKey key = column_of(job->keys.emplace_back(stale_.extract(stale_.begin()).value()));
      const auto column = columns_.find(key);
      if (column != columns_.end() && column->second.has_colliders) job->solid.push_back(key);
    }
    add_job(std::move(job));
  }
  // A column that is new to an edit waits for the comparison, which would have it meshed twice.
  for (; !unsolid_.empty() && !is_comparing_ && jobs_.size() < lookahead; unsolid_.pop_back())
    order_column(unsolid_.back(), true);
  for (; !has_ordered_all() && jobs_.size() < lookahead; ++ordered_) {
    const TileKey offset = offsets_[ordered_];
    for (const TileKey centre : centres_)
      order_column({centre.x + offset.x, centre.y + offset.y}, false);
  }
}

bool ChunkStream::has_ordered_all() const {
  return square_of(offsets_[ordered_].x, offsets_[ordered_].y) >= reach_;
}

bool ChunkStream::is_idle() const {
  return !newer_ && jobs_.empty() && stale_.empty() && unsolid_.empty() && leaving_.empty() &&
         has_ordered_all();
}

bool ChunkStream::is_built() const { return !is_awake_ || (is_idle() && !may_reach_further()); }

bool ChunkStream::has(Vec2 point) const {
  if (!is_awake_) return has_looked_;
  if (!within_limits(point)) return false;
  const auto column = columns_.find(columns_in(snapshot_.block_set().grid, {point, point}).min);
  return column != columns_.end() && column->second.is_whole;
}

void ChunkStream::add_to(StreamFigures& figures) const {
  figures.chunks = chunks_;
  figures.chunk_bytes = bytes_;
  figures.sent_bytes += sent_bytes_;
  figures.pending += jobs_.size();
  figures.building += job_queue_.has_workers() ? job_queue_.unfinished() : 0;
  const auto columns = static_cast<int>(std::sqrt(static_cast<double>(reach_))) - 2;
  figures.block_distance =
      reach_ == full_reach_ ? settings_.block_distance : std::max(0, columns) * chunk_blocks;
}

}  // namespace berm
