#include "world/edits/block_edits.hpp"

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "blocks/atlas.hpp"
#include "world/chunks.hpp"

namespace berm {
namespace {

template <class Make>
Result<void> change_chunks(Draft& draft, std::size_t count, Make make) {
  std::vector<ChunkChange> changes(count);
  const auto job = [&](std::size_t index) -> Result<void> {
    Result<ChunkChange> change = make(index);
    BERM_TRY(change);
    changes[index] = std::move(*change);
    return {};
  };
  BERM_TRY(parallel_for(draft.executor, count, job, draft.progress));
  BERM_TRY(put_chunks(draft.content, std::move(changes)));
  return {};
}

/// Its corners are included.
struct BlockBox {
  BlockIndex min;
  BlockIndex max;
};

template <class Entry>
Result<void> put_in_catalogue(const Entry& entry, Draft& draft) {
  draft.reach.use(Reach::Subject::catalogue);
  return draft.catalogue().put(entry);
}

Result<ChunkChange> fill_chunk(const Content& content, ChunkKey key, const BlockBox& box,
                               BlockValue value) {
  const BlockIndex first = first_block(key);
  const auto within_chunk = [&](BlockIndex at) {
    const auto cut = [](std::int64_t index, std::int64_t start) {
      return static_cast<int>(std::clamp<std::int64_t>(index - start, 0, chunk_blocks - 1));
    };
    return BlockIndex{cut(at.i, first.i), cut(at.j, first.j), cut(at.k, first.k)};
  };
  const BlockIndex low = within_chunk(box.min);
  const BlockIndex high = within_chunk(box.max);
  constexpr int last = chunk_blocks - 1;
  const bool is_whole = low == BlockIndex{} && high == BlockIndex{last, last, last};
  const Result<const PlaneRef*> old = find_chunk(content, key);
  BERM_TRY(old);
  if (is_whole || (value == 0 && *old == nullptr))
    return change_chunk(content, key, uniform_chunk(value));
  return rewrite_chunk(content, key, [&](ChunkValues& values) {
    for (int z = low.k; z <= high.k; ++z) {
      for (int y = low.j; y <= high.j; ++y)
        std::fill_n(&values[row_of(y, z) * chunk_blocks + low.i], high.i - low.i + 1, value);
    }
  });
}

}  // namespace

std::string label(const BlockGrid& /*grid*/) { return "block grid"; }
std::string label(const Atlas& atlas) { return "atlas " + quote(atlas.name); }
std::string label(const BlockAnimation& animation) { return "animation " + quote(animation.name); }
std::string label(const BlockType& type) { return "block type " + quote(type.name); }
std::string label(const FillBlocks& /*fill*/) { return "blocks"; }
std::string label(const PlaceBlocks& /*place*/) { return "place blocks"; }

Result<void> require_chunks(double count) {
  if (count <= limits::chunks) return {};
  return fail(ErrorCode::limit,
              "it reaches {:.0f} chunks of {} blocks a side, and the limit for one edit is {}",
              count, chunk_blocks, limits::chunks);
}

Result<void> require_block(std::string_view what, std::int64_t i, std::int64_t j, std::int64_t k) {
  if (std::max(std::abs(i), std::abs(j)) <= limits::block_across && std::abs(k) <= limits::block_up)
    return {};
  return fail(ErrorCode::limit,
              "{} is block {},{},{}; the limit is {} from zero across, and {} up or down", what, i,
              j, k, limits::block_across, limits::block_up);
}

Result<std::vector<std::uint16_t>> find_block_types(std::span<const std::string> names,
                                                    Draft& draft) {
  std::vector<std::uint16_t> numbers;
  for (const std::string& name : names) {
    std::optional<std::size_t> place = draft.content.catalogue->find_block_type(name);
    if (const std::optional<BlockType> colour = colour_type(name); !place && colour) {
      if (!draft.content.catalogue->find_block_type(colour->name))
        BERM_TRY(draft.catalogue().put(*colour));
      place = draft.content.catalogue->find_block_type(colour->name);
    }
    if (!place) {
      const std::vector<BlockType>& types = draft.content.block_set().types;
      std::vector<std::string> known(types.size());
      std::ranges::transform(types, known.begin(), &BlockType::name);
      return find_name("block type", name, known).error();
    }
    draft.reach.use(Reach::Subject::block_type, draft.content.block_set().types[*place].name);
    numbers.push_back(static_cast<std::uint16_t>(*place));
  }
  return numbers;
}

Result<void> perform(const BlockGrid& grid, Draft& draft) { return put_in_catalogue(grid, draft); }

Result<void> perform(const BlockAnimation& animation, Draft& draft) {
  return put_in_catalogue(animation, draft);
}

Result<void> perform(const BlockType& type, Draft& draft) { return put_in_catalogue(type, draft); }

Result<void> perform(const Atlas& atlas, Draft& draft) {
  Result<std::vector<Bytes>> tiles = cut_tiles(atlas);
  BERM_TRY(tiles);
  ByteWriter hashes;
  for (const Bytes& tile : *tiles) hashes.put(hash_of(tile));
  const AtlasInfo info{atlas.name, atlas.tile_size, static_cast<int>(tiles->size()),
                       hash_of(hashes.bytes())};
  const std::vector<AtlasInfo>& atlases = draft.content.block_set().atlases;
  const std::size_t place = place_of(atlases, atlas.name).value_or(atlases.size());
  // The tiles of a larger one that it replaces are taken off the record map.
  if (place < atlases.size()) tiles->resize(std::max(info.tiles, atlases[place].tiles));
  BERM_TRY(put_in_catalogue(info, draft));
  const RecordMap record_map = draft.content.record_map({RecordMapKey::Kind::atlas_tiles});
  auto changes = changes_of(draft.executor, tiles->size(), [&](std::size_t tile) {
    return record_map.change({static_cast<std::int32_t>(tile), static_cast<std::int32_t>(place)},
                             std::move((*tiles)[tile]));
  });
  BERM_TRY(changes);
  BERM_TRY(draft.content.change_record_map({RecordMapKey::Kind::atlas_tiles}, std::move(*changes)));
  return {};
}

Result<void> perform(const FillBlocks& fill, Draft& draft) {
  const auto& [from, to, type, state] = fill;
  BERM_TRY(require_block("one corner", from.i, from.j, from.k));
  BERM_TRY(require_block("one corner", to.i, to.j, to.k));
  const BlockBox box{{std::min(from.i, to.i), std::min(from.j, to.j), std::min(from.k, to.k)},
                     {std::max(from.i, to.i), std::max(from.j, to.j), std::max(from.k, to.k)}};
  const ChunkKey first = chunk_of(box.min);
  const ChunkKey last = chunk_of(box.max);
  const TileBox columns{column_of(first), column_of(last)};
  const int storeys = last.z - first.z + 1;
  BERM_TRY(require_chunks(static_cast<double>(columns.count()) * storeys));
  const auto numbers = find_block_types({&type, 1}, draft);
  BERM_TRY(numbers);
  draft.reach.add_blocks(box.min, box.max);
  const BlockValue value = value_of({numbers->front(), state});
  return change_chunks(draft, columns.count() * storeys, [&](std::size_t index) {
    const TileKey column = columns[static_cast<std::int64_t>(index / storeys)];
    const ChunkKey key{column.x, column.y, first.z + static_cast<int>(index % storeys)};
    return fill_chunk(draft.content, key, box, value);
  });
}

Result<void> perform(const PlaceBlocks& place, Draft& draft) {
  std::map<ChunkKey, std::vector<const PlacedBlock*>> by_chunk;
  for (const PlacedBlock& block : place.blocks) {
    BERM_TRY(require_block("one of them", block.at.i, block.at.j, block.at.k));
    if (block.type >= place.types.size())
      return fail("a block has type {}, and it lists {} types", block.type, place.types.size());
    by_chunk[chunk_of(block.at)].push_back(&block);
    draft.reach.add_blocks(block.at, block.at);
    BERM_TRY(require_chunks(static_cast<double>(by_chunk.size())));
  }
  const auto numbers = find_block_types(place.types, draft);
  BERM_TRY(numbers);
  const std::vector<std::pair<ChunkKey, std::vector<const PlacedBlock*>>> groups(
      std::make_move_iterator(by_chunk.begin()), std::make_move_iterator(by_chunk.end()));
  return change_chunks(draft, groups.size(), [&](std::size_t index) {
    return rewrite_chunk(draft.content, groups[index].first, [&](ChunkValues& values) {
      for (const PlacedBlock* block : groups[index].second) {
        const auto [x, y, z] = place_in_chunk(block->at);
        values[row_of(y, z) * chunk_blocks + x] = value_of({(*numbers)[block->type], block->state});
      }
    });
  });
}

}  // namespace berm
