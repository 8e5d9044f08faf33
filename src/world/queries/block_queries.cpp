// What a Snapshot says of its blocks. block_rays.cpp has the rays.

#include <bit>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "blocks/atlas.hpp"
#include "blocks/faces.hpp"
#include "blocks/triangles.hpp"
#include "world/chunks.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Of the blocks of one chunk, within it.
struct Tally {
  std::int64_t count = 0;
  std::array<std::int64_t, 3> sums{};
  /// A bit for each place along each axis that has a block.
  std::array<std::uint32_t, 3> places{};
};

Tally tally_of(const Chunk& chunk) {
  Tally tally;
  for (int row = 0; row < chunk_rows; ++row) {
    const std::uint32_t blocks = chunk.value(0) == 0 ? ~chunk.having(0, row) : ~0U;
    if (blocks == 0) continue;
    const std::int64_t count = std::popcount(blocks);
    tally.count += count;
    int weight = 1;
    for (const std::uint32_t with_bit :
         {0xAAAAAAAAU, 0xCCCCCCCCU, 0xF0F0F0F0U, 0xFF00FF00U, 0xFFFF0000U}) {
      tally.sums[0] += std::int64_t{weight} * std::popcount(blocks & with_bit);
      weight *= 2;
    }
    tally.sums[1] += count * (row % chunk_blocks);
    tally.sums[2] += count * (row / chunk_blocks);
    tally.places[0] |= blocks;
    tally.places[1] |= 1U << row % chunk_blocks;
    tally.places[2] |= 1U << row / chunk_blocks;
  }
  return tally;
}

/// Whether any of some blocks lie against the chunk that a step leads to.
bool touches(const ChunkBits& blocks, ChunkStep step) {
  const auto from = [](int along) { return along > 0 ? chunk_blocks - 1 : 0; };
  const auto to = [](int along) { return along < 0 ? 0 : chunk_blocks - 1; };
  std::uint32_t any = 0;
  for (int z = from(step.z); z <= to(step.z); ++z) {
    for (int y = from(step.y); y <= to(step.y); ++y) any |= blocks[row_of(y, z)];
  }
  return (step.x == 0 ? any : any >> from(step.x) & 1U) != 0;
}

/// The neighbours whose meshes a chunk's change may concern.
Result<std::vector<ChunkKey>> touched_by(ChunkKey key, const Content& before, const Content& after,
                                         const BlockMeshSettings& settings) {
  const Result<HeldChunk> was = read_chunk(before, key);
  BERM_TRY(was);
  const Result<HeldChunk> now = read_chunk(after, key);
  BERM_TRY(now);
  const ChunkBits differing = differing_blocks(was->chunk, now->chunk);
  std::vector<ChunkKey> keys;
  for (int number = 0; number < ChunkStep::count; ++number) {
    const ChunkStep step = ChunkStep::numbered(number);
    if (!step.matters_to(settings) || !touches(differing, step)) continue;
    const Result<const PlaneRef*> neighbour = find_chunk(after, step.from(key));
    BERM_TRY(neighbour);
    if (*neighbour != nullptr) keys.push_back(step.from(key));
  }
  return keys;
}

}  // namespace

const BlockSet& Snapshot::block_set() const { return view_->content().block_set(); }

Result<Block> Snapshot::block(BlockIndex at) const {
  const Result<HeldChunk> held = read_chunk(view_->content(), chunk_of(at));
  BERM_TRY(held);
  const auto [x, y, z] = place_in_chunk(at);
  return block_of(held->chunk.value(held->chunk.index_at(x, row_of(y, z))));
}

std::vector<ChunkKey> Snapshot::chunks(const std::optional<Area>& area) const {
  return view_->residency()->or_empty(find_chunks(area));
}

Result<std::vector<ChunkKey>> Snapshot::find_chunks(const std::optional<Area>& area) const {
  if (!area) return chunks_in(view_->content(), Square::whole().tiles());
  if (!(area->min.x <= area->max.x && area->min.y <= area->max.y)) return std::vector<ChunkKey>();
  return chunks_in(view_->content(), columns_in(block_set().grid, *area));
}

Result<BlockSummary> Snapshot::block_summary() const {
  const Result<std::vector<ChunkKey>> all = find_chunks();
  BERM_TRY(all);
  const std::vector<ChunkKey>& keys = *all;
  std::vector<Tally> tallies(keys.size());
  BERM_TRY(parallel_for(view_->executor(), keys.size(), [&](std::size_t index) -> Result<void> {
    const Result<HeldChunk> held = read_chunk(view_->content(), keys[index]);
    BERM_TRY(held);
    tallies[index] = tally_of(held->chunk);
    return {};
  }));
  BlockSummary summary;
  if (keys.empty()) return summary;
  std::array<double, 3> sums{};
  std::array<HeightRange, 3> extents;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const Tally& tally = tallies[index];
    const auto [i, j, k] = first_block(keys[index]);
    const std::array first{i, j, k};
    summary.count += tally.count;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      sums[axis] += static_cast<double>(tally.sums[axis] + tally.count * first[axis]);
      extents[axis].include({first[axis] + std::countr_zero(tally.places[axis]),
                             first[axis] + chunk_blocks - std::countl_zero(tally.places[axis])});
    }
  }
  const BlockGrid& grid = block_set().grid;
  const auto mean = [&](double sum) { return sum / static_cast<double>(summary.count) + 0.5; };
  summary.centroid = grid.origin + Vec3{mean(sums[0]), mean(sums[1]), mean(sums[2])} * grid.size;
  summary.min = corner_of(grid, {extents[0].low, extents[1].low, extents[2].low});
  summary.max = corner_of(grid, {extents[0].high, extents[1].high, extents[2].high});
  return summary;
}

Result<std::vector<BlockFace>> Snapshot::block_faces(ChunkKey chunk,
                                                     const BlockMeshSettings& settings) const {
  if (settings.mesher > Mesher::greedy) return fail("the mesher is none that Berm knows");
  const Content& content = view_->content();
  const Result<const PlaneRef*> own = find_chunk(content, chunk);
  BERM_TRY(own);
  if (*own == nullptr) return std::vector<BlockFace>();
  std::array<TileRecord, ChunkStep::count> tile_records;
  ChunksAbout about;
  for (int number = 0; number < ChunkStep::count; ++number) {
    const ChunkStep step = ChunkStep::numbered(number);
    if (!step.matters_to(settings)) continue;
    Result<HeldChunk> held =
        read_chunk(content, number == middle_chunk ? own : find_chunk(content, step.from(chunk)));
    BERM_TRY(held);
    tile_records[number] = std::move(held->tile_record);
    about[number] = held->chunk;
  }
  return find_faces(about, content.catalogue->block_table(), settings);
}

Result<ChunkMeshes> Snapshot::block_meshes(ChunkKey chunk,
                                           const BlockMeshSettings& settings) const {
  const auto faces = block_faces(chunk, settings);
  BERM_TRY(faces);
  if (faces->empty()) return ChunkMeshes{};
  return triangles_of(*faces, chunk, block_set().grid, view_->content().catalogue->block_table());
}

Result<TilePixels> Snapshot::block_texture(BlockTexture texture) const {
  const std::vector<AtlasInfo>& atlases = block_set().atlases;
  if (texture.atlas >= atlases.size() || texture.tile >= atlases[texture.atlas].tiles) {
    return fail(ErrorCode::not_found, "there is no tile {} in atlas {}", texture.tile,
                texture.atlas);
  }
  if (texture.atlas == 0) return draw_built_in(texture.tile);
  const Result<TileRecord> tile_record = view_->content()
                                             .record_map({RecordMapKey::Kind::atlas_tiles})
                                             .tile_record(TileKey{texture.tile, texture.atlas});
  BERM_TRY(tile_record);
  std::optional<TilePixels> tile =
      read_tile((*tile_record)->payload, atlases[texture.atlas].tile_size);
  if (!tile) return malformed("tile of an atlas", hash_of(**tile_record));
  return std::move(*tile);
}

Result<std::vector<ChunkKey>> Snapshot::changed_chunks(const Snapshot& earlier,
                                                       const BlockMeshSettings& settings) const {
  const Content& before = earlier.view_->content();
  const Content& after = view_->content();
  const auto record_maps = compare_record_maps(before, after);
  BERM_TRY(record_maps);
  std::vector<ChunkKey> keys = differing_chunks(*record_maps);
  std::vector<std::vector<ChunkKey>> others;
  if (is_restyled(before, after)) {
    const Result<std::vector<ChunkKey>> all = find_chunks();
    BERM_TRY(all);
    others = {*all};
  } else {
    others.resize(keys.size());
    BERM_TRY(parallel_for(view_->executor(), keys.size(), [&](std::size_t index) -> Result<void> {
      auto touched = touched_by(keys[index], before, after, settings);
      BERM_TRY(touched);
      others[index] = std::move(*touched);
      return {};
    }));
  }
  for (const std::vector<ChunkKey>& more : others)
    keys.insert(keys.end(), more.begin(), more.end());
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

}  // namespace berm
