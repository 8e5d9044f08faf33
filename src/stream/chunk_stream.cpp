// Columns of chunks are ordered in rings about each viewer, the nearest first, and shown in that
// order as their jobs end. When memory runs out, the furthest column goes and the reach shrinks to
// it. After an edit, one job compares the two snapshots, and the chunks that it names are meshed
// again.

#include "stream/chunk_stream.hpp"

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "blocks/faces.hpp"
#include "ground/queries.hpp"
#include "world/chunks.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Of a column of hills. A quarter of the memory is kept for those that are on their way.
constexpr std::size_t usual_column_bytes = std::size_t{256} << 10U;
constexpr std::size_t most_columns_ahead = 48;

std::size_t bytes_of(const ChunkMeshes& meshes) {
  std::size_t bytes = 0;
  for (const std::optional<BlockMesh>* held : {&meshes.still, &meshes.animated}) {
    if (!*held) continue;
    const auto add = [&](const auto&... arrays) {
      bytes += (std::span(arrays).size_bytes() + ...);
    };
    const BlockMesh& mesh = **held;
    add(mesh.positions, mesh.normals, mesh.uvs, mesh.textures, mesh.types, mesh.light,
        mesh.indices);
  }
  return bytes;
}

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
      made.push_back({key, std::move(*meshes), snapshot});
    }
    return {};
  }

  Snapshot snapshot;
  BlockMeshSettings settings;
  std::optional<Snapshot> earlier;
  std::optional<TileKey> column;
  std::vector<ChunkKey> keys;
  /// Of the newest Column when it was made.
  std::uint64_t number = 0;
  std::vector<StreamedChunk> made;
  std::size_t shown = 0;
};

ChunkStream::ChunkStream(const World& world, MeshHost& host, const StreamSettings& settings)
    : world_(world),
      host_(host),
      settings_(settings),
      cursor_{world.snapshot().sequence(), changed::blocks},
      job_queue_(View::of(world.snapshot()).executor()) {}

ChunkStream::~ChunkStream() {
  while (!columns_.empty()) drop(columns_.begin()->first);
}

bool ChunkStream::wake() {
  if (settings_.block_distance == 0) return false;
  is_edited_ = !world_.changes_since(cursor_).empty() || is_edited_;
  if (snapshot_ || !std::exchange(is_edited_, false)) return snapshot_.has_value();
  const Snapshot now = world_.snapshot();
  if (storeys_of(View::of(now).content()).empty()) return false;
  snapshot_ = now;
  // A viewer may be anywhere in its column, and so may a block.
  const int radius = (settings_.block_distance + chunk_blocks - 1) / chunk_blocks + 2;
  reach_ = full_reach_ = square_of(radius, 0);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) offsets_.push_back({x, y});
  }
  std::ranges::stable_sort(offsets_, {}, [](TileKey to) { return square_of(to.x, to.y); });
  return true;
}

Result<void> ChunkStream::tick(std::span<const Viewer> viewers, std::size_t memory, bool may_help,
                               const std::function<bool()>& has_time) {
  const std::size_t for_shown = memory - memory / 4;
  follow(viewers, for_shown);
  for (bool first = true; !leaving_.empty() && (first || has_time()); first = false) {
    if (distance_of(leaving_.back()) >= reach_) drop(leaving_.back());
    leaving_.pop_back();
  }
  Result<void> shown = show(for_shown, has_time);
  order(std::clamp<std::size_t>(memory / 4 / usual_column_bytes, 2, most_columns_ahead));
  job_queue_.start();
  if (!job_queue_.has_workers()) job_queue_.help();
  while ((may_help || !job_queue_.has_workers()) && has_time() && job_queue_.help()) {
  }
  return shown;
}

void ChunkStream::follow(std::span<const Viewer> viewers, std::size_t memory) {
  if (!snapshot_) return;
  std::vector<TileKey> centres;
  for (const Viewer& viewer : viewers) {
    centres.push_back(
        columns_in(snapshot_->block_set().grid, {plan(viewer.eye), plan(viewer.eye)}).min);
  }
  if (centres == centres_) return;
  centres_ = std::move(centres);
  ordered_ = 0;
  if (bytes_ < memory - memory / 8) reach_ = std::min(full_reach_, reach_ + reach_ / 8 + 1);
  leaving_.clear();
  for (const auto& [key, column] : columns_) {
    if (distance_of(key) >= reach_) leaving_.push_back(key);
  }
}

std::int64_t ChunkStream::distance_of(TileKey column) const {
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
    } else if (const auto own = job.column ? columns_.find(*job.column) : columns_.end();
               own != columns_.end() && own->second.number <= job.number) {
      own->second.is_whole = true;
    }
    const Result<void> status = job.status;
    job_queue_.discard(std::move(jobs_.front()));
    jobs_.pop_front();
    BERM_TRY(status);
  }
  return {};
}

Result<void> ChunkStream::show(const StreamedChunk& chunk, std::uint64_t number,
                               std::size_t memory) {
  const auto own = columns_.find(column_of(chunk.key));
  if (own == columns_.end() || own->second.number > number) return {};
  remove(chunk.key, own->second);
  const std::size_t bytes = bytes_of(chunk.meshes);
  if (bytes == 0) return {};
  while (bytes_ + bytes > memory) {
    const TileKey furthest = std::ranges::max_element(columns_, {}, [&](const auto& entry) {
                               return distance_of(entry.first);
                             })->first;
    reach_ = std::min(reach_, distance_of(furthest));
    drop(furthest);
    if (furthest == column_of(chunk.key)) return {};
  }
  BERM_TRY(host_.create_chunk(chunk));
  own->second.shown.emplace_back(chunk.key.z, bytes);
  ++chunks_;
  bytes_ += bytes;
  return {};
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

void ChunkStream::order(std::size_t lookahead) {
  const auto add_job = [&](const auto& describe) {
    const auto job = std::make_shared<ChunkJob>(*snapshot_, settings_.blocks);
    describe(*job);
    job->number = columns_made_;
    job_queue_.add(jobs_.emplace_back(job));
  };
  if (is_edited_ && !is_comparing_) {
    const std::optional<Snapshot> earlier = std::exchange(snapshot_, world_.snapshot());
    add_job([&](ChunkJob& job) { job.earlier = earlier; });
    is_edited_ = false;
    is_comparing_ = true;
  }
  while (!stale_.empty() && jobs_.size() <= lookahead) {
    add_job([&](ChunkJob& job) {
      while (!stale_.empty() && job.keys.size() < ChunkStep::count)
        job.keys.push_back(stale_.extract(stale_.begin()).value());
    });
  }
  for (; !has_ordered_all() && jobs_.size() < lookahead; ++ordered_) {
    const TileKey offset = offsets_[ordered_];
    for (const TileKey centre : centres_) {
      const auto [column, is_new] =
          columns_.try_emplace({centre.x + offset.x, centre.y + offset.y});
      if (!is_new) continue;
      column->second.number = ++columns_made_;
      add_job([&](ChunkJob& job) { job.column = column->first; });
    }
  }
}

bool ChunkStream::has_ordered_all() const {
  return square_of(offsets_[ordered_].x, offsets_[ordered_].y) >= reach_;
}

bool ChunkStream::is_built() const {
  return !snapshot_ ||
         (!is_edited_ && jobs_.empty() && stale_.empty() && leaving_.empty() && has_ordered_all());
}

bool ChunkStream::has(Vec2 point) const {
  if (!snapshot_) return !is_edited_;
  if (!within_limits(point)) return false;
  const auto column = columns_.find(columns_in(snapshot_->block_set().grid, {point, point}).min);
  return column != columns_.end() && column->second.is_whole;
}

void ChunkStream::add_to(StreamFigures& figures) const {
  figures.chunks = chunks_;
  figures.chunk_bytes = bytes_;
  figures.pending += jobs_.size();
  figures.building += job_queue_.has_workers() ? job_queue_.unfinished() : 0;
  const auto columns = static_cast<int>(std::sqrt(static_cast<double>(reach_))) - 2;
  figures.block_distance =
      reach_ == full_reach_ ? settings_.block_distance : std::max(0, columns) * chunk_blocks;
}

}  // namespace berm
