#include "store/parts/channel_difference.hpp"

#include "base/parallel.hpp"
#include "store/parts/part.hpp"
#include "store/plane_codec.hpp"

namespace berm {
namespace {

TileDifference compare_planes(const ChannelKey& channel, TileKey key, const Plane& before,
                              const Plane& after, Zstd* zstd) {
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
  TileDifference difference{key,
                            {own.x + west, own.y + south, width, height},
                            channel.journal_bits(static_cast<std::uint32_t>(flipped))};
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

void write_steps(const TileDifference& tile, ByteWriter& out) {
  for (const std::int64_t number : {tile.window.x, tile.window.y}) out.put_signed(number);
  for (const int number : {tile.window.width, tile.window.height}) out.put_count(number);
  for (const HeightRange range : {tile.range_before, tile.range_after}) {
    out.put_signed(range.low);
    out.put_signed(range.high);
  }
  out.put_bytes(tile.steps);
}

struct TileSteps {
  Cell corner;
  std::size_t width;
  std::size_t height;
  HeightRange range;
  std::span<const std::byte> steps;

  std::size_t column() const { return corner.x & (tile_cells - 1); }
  std::size_t row() const { return corner.y & (tile_cells - 1); }
};

TileSteps read_steps(ByteReader& in, Direction direction) {
  const auto read_range = [&] {
    return HeightRange{clamp_height(in.get_signed()), clamp_height(in.get_signed())};
  };
  const TileSteps tile{{in.get_signed(), in.get_signed()},
                       in.get_index(),
                       in.get_index(),
                       read_target(direction, read_range),
                       in.get_bytes()};
  const bool fits =
      tile.width - 1 < tile_cells - tile.column() && tile.height - 1 < tile_cells - tile.row();
  if (!fits || tile.range.empty() || !Square{tile_of(tile.corner)}.is_valid()) in.reject();
  return tile;
}

Result<std::optional<TileMap::Change>> follow_tile(const Channel& channel, const TileSteps& tile,
                                                   Direction direction, Zstd& zstd) {
  std::vector<std::int32_t> steps(tile.width * tile.height);
  if (!decode_plane(tile.steps, zstd, steps, tile.width)) return unsound_difference();
  const TileKey key = tile_of(tile.corner);
  const auto old = channel.plane(key);
  BERM_TRY(old);
  const auto values = std::make_shared<Plane>(**old);
  const std::uint32_t sign = direction == Direction::forward ? 1U : ~0U;
  for (std::size_t y = 0; y < tile.height; ++y) {
    std::int32_t* row = &(*values)[(tile.row() + y) * tile_cells + tile.column()];
    for (std::size_t x = 0; x < tile.width; ++x) {
      row[x] =
          static_cast<std::int32_t>(static_cast<std::uint32_t>(row[x]) +
                                    sign * static_cast<std::uint32_t>(steps[y * tile.width + x]));
    }
  }
  return channel.change(key, values, tile.range);
}

}  // namespace

Result<ChannelDifference> compare_channel(const ChannelKey& key, const Channel& before,
                                          const Channel& after, const Executor& executor,
                                          Zstd* zstd) {
  struct Pair {
    TileKey key;
    const PlaneRef* before;
    const PlaneRef* after;
  };
  std::vector<Pair> pairs;
  BERM_TRY(TileMap::compare(before.tiles(), after.tiles(),
                            [&](TileKey tile, const PlaneRef* was, const PlaneRef* now) {
                              pairs.push_back({tile, was, now});
                            }));
  std::vector<TileDifference> tiles(pairs.size());
  BERM_TRY(parallel_for(executor, pairs.size(), [&](std::size_t index) -> Result<void> {
    const Pair& pair = pairs[index];
    const auto was = before.plane(pair.before);
    BERM_TRY(was);
    const auto now = after.plane(pair.after);
    BERM_TRY(now);
    tiles[index] = compare_planes(key, pair.key, **was, **now, zstd);
    if (pair.before != nullptr) tiles[index].range_before = pair.before->range;
    if (pair.after != nullptr) tiles[index].range_after = pair.after->range;
    return {};
  }));
  return ChannelDifference{key, std::move(tiles)};
}

void write_channel_difference(const ChannelDifference& difference, ByteWriter& out) {
  difference.key.write(out);
  out.put_count(difference.tiles.size());
  for (const TileDifference& tile : difference.tiles) write_steps(tile, out);
}

Result<void> follow_channel_difference(ByteReader& in, Direction direction, const Packing& packing,
                                       Content& content) {
  const ChannelKey key = ChannelKey::read(in);
  std::vector<TileSteps> tiles;
  for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left)
    tiles.push_back(read_steps(in, direction));
  if (in.failed()) return unsound_difference();
  const std::shared_ptr<const Channel> channel = content.channel(key);
  auto changes = changes_of(packing.executor, tiles.size(), [&](std::size_t index) {
    return follow_tile(*channel, tiles[index], direction, packing.zstd);
  });
  BERM_TRY(changes);
  return content.change_channel(key, std::move(*changes), packing.executor);
}

}  // namespace berm
