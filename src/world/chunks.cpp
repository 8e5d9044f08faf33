#include "world/chunks.hpp"

#include "base/try.hpp"

namespace berm {

Result<const PlaneRef*> find_chunk(const Content& content, ChunkKey key) {
  constexpr std::int32_t most = std::max(limits::block_across, limits::block_up) / chunk_blocks + 1;
  if (std::max({key.x, key.y, key.z}) > most || std::min({key.x, key.y, key.z}) < -most)
    return nullptr;
  const auto storey = content.record_maps.find(storey_of(key));
  return storey != content.record_maps.end() ? storey->second.find(column_of(key)) : nullptr;
}

Result<HeldChunk> read_chunk(const Content& content, const Result<const PlaneRef*>& found) {
  BERM_TRY(found);
  const PlaneRef* ref = *found;
  if (ref == nullptr) return HeldChunk{};
  Result<TileRecord> tile_record = content.pool->tile_record(ref->hash);
  BERM_TRY(tile_record);
  const std::optional<Chunk> chunk = Chunk::of((*tile_record)->payload);
  if (!chunk) return malformed("chunk of blocks", ref->hash);
  return HeldChunk{std::move(*tile_record), *chunk};
}

Result<std::vector<ChunkKey>> chunks_in(const Content& content, const TileBox& columns) {
  std::vector<ChunkKey> keys;
  for (const auto& storey : storeys_of(content)) {
    BERM_TRY(storey.second.for_each(columns, [&](TileKey column, const PlaneRef& /*tile_record*/) {
      keys.push_back({column.x, column.y, storey.first.storey});
    }));
  }
  std::ranges::sort(keys);
  return keys;
}

bool is_restyled(const Content& before, const Content& after) {
  if (before.catalogue->hash() == after.catalogue->hash()) return false;
  const auto is_altered = [](const auto& was, const auto& now) {
    const auto [old_entry, new_entry] = std::ranges::mismatch(was, now);
    return old_entry != was.end() && new_entry != now.end();
  };
  const BlockSet& was = before.block_set();
  const BlockSet& now = after.block_set();
  return was.grid != now.grid || is_altered(was.atlases, now.atlases) ||
         is_altered(was.animations, now.animations) || is_altered(was.types, now.types);
}

std::vector<ChunkKey> differing_chunks(std::span<const RecordMapDifference> record_maps) {
  std::vector<ChunkKey> keys;
  for (const auto& [record_map, columns] : record_maps) {
    if (record_map.kind != RecordMapKey::Kind::chunks) continue;
    for (const TileKey column : columns) keys.push_back({column.x, column.y, record_map.storey});
  }
  return keys;
}

Result<void> copy_blocks(const Content& from, Content& to, const Executor& executor) {
  to.catalogue = Catalogue::of({.blocks = from.block_set()});
  for (const auto& [key, tile_records] : from.record_maps) {
    if (key.kind == RecordMapKey::Kind::plots) continue;
    const Result<std::vector<TileKey>> keys = tile_records.keys();
    BERM_TRY(keys);
    const std::vector<TileKey>& tiles = *keys;
    const RecordMap source = from.record_map(key);
    const RecordMap target = to.record_map(key);
    auto changes = changes_of(executor, tiles.size(), [&](std::size_t index) {
      const Result<TileRecord> tile_record = source.tile_record(tiles[index]);
      return tile_record ? target.change(tiles[index], (*tile_record)->payload)
                         : tile_record.error();
    });
    BERM_TRY(changes);
    BERM_TRY(to.change_record_map(key, std::move(*changes)));
  }
  return {};
}

Result<ChunkChange> change_chunk(const Content& content, ChunkKey key, Bytes bytes) {
  auto change = content.record_map(storey_of(key)).change(column_of(key), std::move(bytes));
  BERM_TRY(change);
  return ChunkChange{key.z, std::move(*change)};
}

Result<void> put_chunks(Content& content, std::vector<ChunkChange> changes) {
  std::map<std::int32_t, std::vector<TileMap::Change>> by_storey;
  for (auto& [storey, change] : changes) {
    if (change) by_storey[storey].push_back(std::move(*change));
  }
  for (auto& [storey, own] : by_storey)
    BERM_TRY(content.change_record_map(storey_of({.z = storey}), std::move(own)));
  return {};
}

Result<ChunkChange> rewrite_chunk(const Content& content, ChunkKey key,
                                  const std::function<void(ChunkValues&)>& rewrite) {
  const Result<HeldChunk> old = read_chunk(content, key);
  BERM_TRY(old);
  const auto values = std::make_unique_for_overwrite<ChunkValues>();
  old->chunk.unpack(*values);
  rewrite(*values);
  return change_chunk(content, key, pack_chunk(*values));
}

}  // namespace berm
