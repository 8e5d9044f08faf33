#pragma once

#include <deque>
#include <functional>
#include <set>
#include <unordered_map>

#include <berm/stream.hpp>

#include "base/coordinates.hpp"
#include "stream/mesh_job_queue.hpp"

namespace berm {

/// Keeps a host supplied with the blocks about some viewers, a column of chunks at a time and the
/// nearest first. Jobs are shown in the order in which they were made, so none undoes a later one.
class ChunkStream {
 public:
  ChunkStream(const World& world, MeshHost& host, const StreamSettings& settings);
  ChunkStream(const ChunkStream&) = delete;
  ChunkStream& operator=(const ChunkStream&) = delete;
  ~ChunkStream();

  /// Whether there are blocks to stream. It looks at the journal.
  bool wake();
  /// It does a little, and then more while it `has_time`.
  Result<void> tick(std::span<const Viewer> viewers, std::size_t memory, bool may_help,
                    const std::function<bool()>& has_time);

  bool is_built() const;
  bool has(Vec2 point) const;
  void add_to(StreamFigures& figures) const;

 private:
  struct ChunkJob;
  struct Column {
    /// The bytes of each chunk that the host has, by its z.
    std::vector<std::pair<std::int32_t, std::size_t>> shown;
    bool is_whole = false;
    /// Jobs that were made for a column that has gone since are told by this.
    std::uint64_t number = 0;
  };

  void follow(std::span<const Viewer> viewers, std::size_t memory);
  /// Squared, in columns, from the nearest viewer's.
  std::int64_t distance_of(TileKey column) const;
  Result<void> show(std::size_t memory, const std::function<bool()>& has_time);
  Result<void> show(const StreamedChunk& chunk, std::uint64_t number, std::size_t memory);
  void remove(ChunkKey key, Column& column);
  void drop(TileKey column);
  void order(std::size_t lookahead);
  bool has_ordered_all() const;

  const World& world_;
  MeshHost& host_;
  const StreamSettings& settings_;
  Cursor cursor_;
  /// That jobs are made from. Nothing until there have been blocks.
  std::optional<Snapshot> snapshot_;
  bool is_edited_ = true;
  bool is_comparing_ = false;

  std::vector<TileKey> centres_;
  /// From a viewer's column to those within the distance, the nearest first, and how many of those
  /// have been ordered.
  std::vector<TileKey> offsets_;
  std::size_t ordered_ = 0;
  /// Columns whose distance_of is less than this are wanted.
  std::int64_t reach_ = 0;
  std::int64_t full_reach_ = 0;

  std::unordered_map<TileKey, Column, TileKeyHasher> columns_;
  std::uint64_t columns_made_ = 0;
  std::vector<TileKey> leaving_;
  std::set<ChunkKey> stale_;
  std::deque<std::shared_ptr<ChunkJob>> jobs_;
  std::size_t chunks_ = 0;
  std::size_t bytes_ = 0;
  MeshJobQueue job_queue_;  // Last, so that its jobs end first.
};

}  // namespace berm
