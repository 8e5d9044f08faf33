#include "world/chunks.hpp"

#include "base/try.hpp"
#include "store/comparison.hpp"

namespace berm {

const PlaneRef* find_chunk(const Content& content, ChunkKey key) {
  constexpr std::int32_t most = std::max(limits::block_across, limits::block_up) / chunk_blocks + 1;
  if (std::max({key.x, key.y, key.z}) > most || std::min({key.x, key.y, key.z}) < -most)
    return nullptr;
  const auto storey = content.shelves.find(storey_of(key));
  return storey != content.shelves.end() ? storey->second.find(column_of(key)) : nullptr;
}

Result<HeldChunk> read_chunk(const Content& content, const PlaneRef* ref) {
  if (ref == nullptr) return HeldChunk{};
  Result<Parcel> parcel = content.pool->parcel(ref->hash);
  BERM_TRY(parcel);
  const std::optional<Chunk> chunk = Chunk::of((*parcel)->payload);
  if (!chunk) return malformed("chunk of blocks", ref->hash);
  return HeldChunk{std::move(*parcel), *chunk};
}

std::vector<ChunkKey> chunks_in(const Content& content, const TileBox& columns) {
  std::vector<ChunkKey> keys;
  for (const auto& storey : storeys_of(content)) {
    storey.second.for_each(columns, [&](TileKey column, const PlaneRef& /*parcel*/) {
      keys.push_back({column.x, column.y, storey.first.storey});
    });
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

std::vector<ChunkKey> differing_chunks(const Content& before, const Content& after) {
  std::vector<ChunkKey> keys;
  if (storeys_of(before).empty() && storeys_of(after).empty()) return keys;
  for (const auto& [shelf, columns] : compare_shelves(before, after)) {
    if (shelf.kind != ShelfKey::Kind::chunks) continue;
    for (const TileKey column : columns) keys.push_back({column.x, column.y, shelf.storey});
  }
  return keys;
}

Result<void> copy_blocks(const Content& from, Content& to, const Executor& executor) {
  to.catalogue = Catalogue::of({.blocks = from.block_set()});
  for (const auto& [key, parcels] : from.shelves) {
    if (key.kind == ShelfKey::Kind::plots) continue;
    std::vector<TileKey> tiles;
    parcels.for_each(Square::whole().tiles(),
                     [&](TileKey tile, const PlaneRef& /*parcel*/) { tiles.push_back(tile); });
    const Shelf source = from.shelf(key);
    const Shelf target = to.shelf(key);
    auto changes = changes_of(executor, tiles.size(), [&](std::size_t index) {
      const Result<Parcel> parcel = source.parcel(tiles[index]);
      return parcel ? target.change(tiles[index], (*parcel)->payload) : parcel.error();
    });
    BERM_TRY(changes);
    to.change_shelf(key, std::move(*changes));
  }
  return {};
}

Result<ChunkChange> change_chunk(const Content& content, ChunkKey key, Bytes bytes) {
  auto change = content.shelf(storey_of(key)).change(column_of(key), std::move(bytes));
  BERM_TRY(change);
  return ChunkChange{key.z, std::move(*change)};
}

void put_chunks(Content& content, std::vector<ChunkChange> changes) {
  std::map<std::int32_t, std::vector<TileMap::Change>> by_storey;
  for (auto& [storey, change] : changes) {
    if (change) by_storey[storey].push_back(std::move(*change));
  }
  for (auto& [storey, own] : by_storey)
    content.change_shelf(storey_of({.z = storey}), std::move(own));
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
