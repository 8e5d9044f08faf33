#include "store/comparison.hpp"

#include <set>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "store/plane_codec.hpp"

namespace berm {
namespace {

TileDifference compare_planes(TileKey key, const Plane& before, const Plane& after, Zstd* zstd) {
  std::array<std::int32_t, tile_cells> columns{};
  std::array<std::int32_t, tile_cells> rows{};
  std::int32_t flipped = 0;
  for (int y = 0; y < tile_cells; ++y) {
    std::int32_t in_row = 0;
    for (int x = 0; x < tile_cells; ++x) {
      const std::int32_t bits = before[y * tile_cells + x] ^ after[y * tile_cells + x];
      columns[x] |= bits;
      in_row |= bits;
    }
    flipped |= rows[y] = in_row;
  }
  const auto stretch = [](const std::array<std::int32_t, tile_cells>& line) {
    int first = 0;
    int last = tile_cells - 1;
    while (first < last && line[first] == 0) ++first;
    while (first < last && line[last] == 0) --last;
    return std::pair(first, last - first + 1);
  };
  const auto [west, width] = stretch(columns);
  const auto [south, height] = stretch(rows);
  const Window own = own_window_of(key);
  TileDifference difference{
      key, {own.x + west, own.y + south, width, height}, static_cast<std::uint32_t>(flipped)};
  if (zstd == nullptr) return difference;

  std::vector<std::int32_t> steps(difference.window.size());
  for (int y = 0; y < height; ++y) {
    const int first = (south + y) * tile_cells + west;
    for (int x = 0; x < width; ++x) {
      steps[y * width + x] =
          static_cast<std::int32_t>(static_cast<std::uint32_t>(after[first + x]) -
                                    static_cast<std::uint32_t>(before[first + x]));
    }
  }
  difference.steps = encode_plane(steps, *zstd, width);
  return difference;
}

Result<std::vector<TileDifference>> compare_tiles(const Channel& before, const Channel& after,
                                                  const Executor& executor, Zstd* zstd) {
  struct Pair {
    TileKey key;
    const PlaneRef* before;
    const PlaneRef* after;
  };
  std::vector<Pair> pairs;
  TileMap::compare(before.tiles(), after.tiles(),
                   [&](TileKey key, const PlaneRef* was, const PlaneRef* now) {
                     pairs.push_back({key, was, now});
                   });
  std::vector<TileDifference> tiles(pairs.size());
  BERM_TRY(parallel_for(executor, pairs.size(), [&](std::size_t index) -> Result<void> {
    const Pair& pair = pairs[index];
    const auto was = before.plane(pair.before);
    BERM_TRY(was);
    const auto now = after.plane(pair.after);
    BERM_TRY(now);
    tiles[index] = compare_planes(pair.key, **was, **now, zstd);
    if (pair.before != nullptr) tiles[index].range_before = pair.before->range;
    if (pair.after != nullptr) tiles[index].range_after = pair.after->range;
    return {};
  }));
  return tiles;
}

}  // namespace

std::vector<RecordMapDifference> compare_record_maps(const Content& before, const Content& after) {
  std::set<RecordMapKey> keys;
  for (const Content* content : {&before, &after}) {
    for (const auto& [key, tile_records] : content->record_maps) keys.insert(key);
  }
  std::vector<RecordMapDifference> differences;
  for (const RecordMapKey& key : keys) {
    std::vector<TileKey> tiles;
    TileMap::compare(
        before.record_map(key).tiles(), after.record_map(key).tiles(),
        [&](TileKey tile, const PlaneRef*, const PlaneRef*) { tiles.push_back(tile); });
    if (!tiles.empty()) differences.push_back({key, std::move(tiles)});
  }
  return differences;
}

Result<std::vector<ChannelDifference>> compare_channels(const Content& before, const Content& after,
                                                        const Executor& executor, Zstd* zstd) {
  std::set<ChannelKey> keys;
  for (const Content* content : {&before, &after}) {
    for (const auto& [key, channel] : content->channels) keys.insert(key);
  }
  std::vector<ChannelDifference> differences;
  for (const ChannelKey& key : keys) {
    auto tiles = compare_tiles(*before.channel(key), *after.channel(key), executor, zstd);
    BERM_TRY(tiles);
    if (!tiles->empty()) differences.push_back({key, std::move(*tiles)});
  }
  return differences;
}

}  // namespace berm
