#pragma once

#include <functional>
#include <ranges>
#include <vector>

#include "blocks/chunk.hpp"
#include "blocks/lattice.hpp"
#include "store/comparison.hpp"

/// A world's chunks, on their record maps.

namespace berm {

inline RecordMapKey storey_of(ChunkKey key) { return {RecordMapKey::Kind::chunks, key.z}; }

/// The record maps that hold chunks, from the bottom up.
inline auto storeys_of(const Content& content) {
  return std::ranges::subrange(
      content.record_maps.lower_bound({RecordMapKey::Kind::chunks, INT32_MIN}),
      content.record_maps.upper_bound({RecordMapKey::Kind::chunks, INT32_MAX}));
}

/// A chunk, and what keeps its bytes.
struct HeldChunk {
  TileRecord tile_record;
  Chunk chunk;
};

/// Null if it is all air.
Result<const PlaneRef*> find_chunk(const Content& content, ChunkKey key);
Result<HeldChunk> read_chunk(const Content& content, const Result<const PlaneRef*>& found);
inline Result<HeldChunk> read_chunk(const Content& content, ChunkKey key) {
  return read_chunk(content, find_chunk(content, key));
}

/// In order.
Result<std::vector<ChunkKey>> chunks_in(const Content& content, const TileBox& columns);

/// Whether blocks that both states have may look or lie otherwise.
bool is_restyled(const Content& before, const Content& after);

/// Those whose blocks differ.
std::vector<ChunkKey> differing_chunks(std::span<const RecordMapDifference> record_maps);

/// `to` has none, and no types of its own.
Result<void> copy_blocks(const Content& from, Content& to, const Executor& executor);

/// Changes to chunks of any storeys. Each is made on any thread, and then all are put at once.
struct ChunkChange {
  std::int32_t storey = 0;
  std::optional<TileMap::Change> change;
};
Result<ChunkChange> change_chunk(const Content& content, ChunkKey key, Bytes bytes);
Result<void> put_chunks(Content& content, std::vector<ChunkChange> changes);

/// The change that gives a chunk's blocks to `rewrite`.
Result<ChunkChange> rewrite_chunk(const Content& content, ChunkKey key,
                                  const std::function<void(ChunkValues&)>& rewrite);

}  // namespace berm
