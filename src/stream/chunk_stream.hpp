#pragma once

#include <deque>
#include <functional>
#include <set>
#include <unordered_map>

#include <berm/stream.hpp>

#include "base/coordinates.hpp"
#include "stream/job_queue.hpp"

namespace berm {

/// Keeps a host supplied with the blocks about some viewers, a column of chunks at a time and the
/// nearest first. Jobs are shown in the order in which they were made, so none undoes a later one.
class ChunkStream {
 public:
  ChunkStream(MeshHost& host, const StreamSettings& settings, const Snapshot& ground);
  ChunkStream(const ChunkStream&) = delete;
  ChunkStream& operator=(const ChunkStream&) = delete;
  ~ChunkStream();

  /// Takes the snapshot that is to be shown, and tells whether there are blocks to stream.
  bool follow(const Snapshot& ground);
  /// The chunks in these want colliders, and are shown wherever the viewers are.
  void set_areas(std::span<const Area> areas);
  /// It does a little, and then more while it `has_time`.
  Result<void> tick(std::span<const Viewer> viewers, std::size_t memory,
                    const std::function<bool()>& has_time);
  void finish_jobs() { job_queue_.finish(); }

  bool is_built() const;
  std::size_t bytes() const { return bytes_; }
  bool has(Vec2 point) const;
  void add_to(StreamFigures& figures) const;

 private:
  struct ChunkJob;
  struct Column {
    /// The bytes of each chunk that the host has, by its z.
    std::vector<std::pair<std::int32_t, std::size_t>> shown;
    bool is_whole = false;
    bool has_colliders = false;
    /// Jobs that were made for a column that has gone since are told by this.
    std::uint64_t number = 0;
  };

  void follow(std::span<const Viewer> viewers);
  Result<void> find_solid_columns(std::span<const Viewer> viewers);
  /// Squared, in columns, from the nearest viewer's; -1 if it is in or beside an area that wants
  /// colliders.
  std::int64_t distance_of(TileKey column) const;
  Result<void> show(std::size_t memory, const std::function<bool()>& has_time);
  Result<void> show(const StreamedChunk& chunk, std::uint64_t number, std::size_t memory);
  Result<void> create(const StreamedChunk& chunk, Column& column);
  /// Gives the host back a chunk as it was before the last edit, if it will take that.
  void restore(ChunkKey key, Column& column);
  void end_column(const ChunkJob& job, TileKey key);
  void remove(ChunkKey key, Column& column);
  void drop(TileKey column);
  void find_leaving();
  void order(std::size_t lookahead);
  std::shared_ptr<ChunkJob> new_job() const;
  void add_job(std::shared_ptr<ChunkJob> job);
  void order_column(TileKey key, bool with_colliders);
  bool has_ordered_all() const;
  bool is_idle() const;
  bool may_reach_further() const { return reach_ < full_reach_ && !is_full_; }

  MeshHost& host_;
  const StreamSettings& settings_;
  /// That jobs are made from, and a newer one that has yet to be compared with it.
  Snapshot snapshot_;
  std::optional<Snapshot> newer_;
  /// The one before, for as long as the host may still have chunks of it.
  std::optional<Snapshot> older_;
  /// Whether it has looked for blocks, and whether there have been any.
  bool has_looked_ = false;
  bool is_awake_ = false;
  bool is_comparing_ = false;

  std::vector<Area> areas_;
  /// The columns of those and about the viewers that want colliders, and what they were found for.
  std::vector<TileBox> solid_boxes_;
  std::vector<TileBox> next_boxes_;
  Hash solid_hash_;
  /// Those of them that hold blocks, and have yet to be ordered with their colliders.
  std::vector<TileKey> unsolid_;

  std::vector<TileKey> centres_;
  /// From a viewer's column to those within the distance, the nearest first, and how many of those
  /// have been ordered.
  std::vector<TileKey> offsets_;
  std::size_t ordered_ = 0;
  /// Columns whose distance_of is less than this are wanted.
  std::int64_t reach_ = 0;
  std::int64_t full_reach_ = 0;
  /// Memory has run out since the viewers or the blocks last changed.
  bool is_full_ = false;

  std::unordered_map<TileKey, Column, TileKeyHasher> columns_;
  std::uint64_t columns_made_ = 0;
  std::vector<TileKey> leaving_;
  std::set<ChunkKey> stale_;
  std::deque<std::shared_ptr<ChunkJob>> jobs_;
  std::size_t chunks_ = 0;
  std::size_t bytes_ = 0;
  std::uint64_t sent_bytes_ = 0;
  JobQueue job_queue_;  // Last, so that its jobs end first.
};

}  // namespace berm
