#include "store/difference.hpp"

#include "base/try.hpp"
#include "store/plane_codec.hpp"
#include "store/record_map_difference.hpp"
#include "store/record_set.hpp"

namespace berm {
namespace {

constexpr std::size_t max_lists_bytes = std::size_t{1} << 30U;

Error unsound() { return fail(ErrorCode::damaged, "it is damaged, or is of another world"); }

/// A difference holds each thing as it was before and then after. This gives the one to arrive at.
template <class Read>
auto read_target(Direction direction, Read read) {
  auto before = read();
  auto after = read();
  return direction == Direction::forward ? after : before;
}

template <class Part>
Result<void> save_all(const std::vector<const Part*>& parts, RecordSet& records) {
  for (const Part* part : parts) {
    BERM_TRY(part->save(records));
  }
  return {};
}

/// A feature that replaces another brings only the records that the other lacked.
template <class Part>
Result<void> write_splice(const Splice<Part>& splice, bool reversible, ByteWriter& out) {
  RecordSet removed;
  RecordSet added;
  BERM_TRY(save_all(splice.gone(), removed));
  BERM_TRY(save_all(splice.come(), added));
  out.put_count(splice.index);
  write_hashes(hashes_of(splice.removed), out);
  write_hashes(hashes_of(splice.added), out);
  removed.write(out, reversible ? added : removed);
  added.write(out, removed);
  return {};
}

template <class Part>
Result<void> follow_splice(ByteReader& in, Direction direction,
                           std::vector<std::shared_ptr<const Part>>& parts) {
  const std::uint64_t index = in.get_count();
  std::vector<Hash> going = read_hashes(in);
  std::vector<Hash> coming = read_hashes(in);
  if (direction == Direction::backward) std::swap(going, coming);
  RecordSet records;
  records.read(in);
  records.read(in);
  if (in.failed() || index > parts.size() || going.size() > parts.size() - index) return unsound();

  const auto gone =
      std::span<const std::shared_ptr<const Part>>(parts).subspan(index, going.size());
  for (const auto& part : gone) {
    BERM_TRY(part->save(records));
  }
  const auto come = gather(coming, gone, records);
  BERM_TRY(come);
  const auto first = parts.begin() + static_cast<std::ptrdiff_t>(index);
  parts.insert(parts.erase(first, first + std::ssize(going)), come->begin(), come->end());
  return {};
}

/// Paint layers, the catalogue, features and water; empty if none of them changed.
Result<Bytes> encode_lists(const Content& before, const Content& after, bool reversible,
                           Zstd& zstd) {
  const Splice features(before.features, after.features);
  const Splice waters(before.waters, after.waters);
  const bool types_differ = before.catalogue->hash() != after.catalogue->hash();
  if (features.empty() && waters.empty() && before.paint_layers == after.paint_layers &&
      !types_differ)
    return Bytes();
  ByteWriter out;
  write_paint_layers(before.paint_layers, out);
  write_paint_layers(after.paint_layers, out);
  for (const Content* content : {&before, &after})
    out.put_bytes(types_differ ? content->catalogue->record().payload : Bytes());
  BERM_TRY(write_splice(features, reversible, out));
  BERM_TRY(write_splice(waters, reversible, out));
  return zstd.compress(out.bytes());
}

Result<void> follow_lists(std::span<const std::byte> frame, Direction direction, Zstd& zstd,
                          Content& content) {
  if (frame.empty()) return {};
  const std::optional<Bytes> lists = zstd.decompress(frame, max_lists_bytes);
  if (!lists) return unsound();
  ByteReader in(*lists);
  content.paint_layers = read_target(direction, [&] { return read_paint_layers(in); });
  if (const auto listed = read_target(direction, [&] { return in.get_bytes(); }); !listed.empty()) {
    const auto catalogue = Catalogue::read(listed);
    if (!catalogue) return unsound();
    content.catalogue = *catalogue;
  }
  BERM_TRY(follow_splice(in, direction, content.features));
  return follow_splice(in, direction, content.waters);
}

void write_tile(const TileDifference& tile, ByteWriter& out) {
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

TileSteps read_tile(ByteReader& in, Direction direction) {
  const auto read_range = [&] {
    return HeightRange{clamp_height(in.get_signed()), clamp_height(in.get_signed())};
  };
  const TileSteps tile{{in.get_signed(), in.get_signed()},
                       in.get_count(),
                       in.get_count(),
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
  if (!decode_plane(tile.steps, zstd, steps, tile.width)) return unsound();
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

Result<Bytes> encode_difference(const Content& before, const Content& after,
                                std::span<const ChannelDifference> channels, bool reversible,
                                const Executor& executor, Zstd& zstd) {
  const Result<Bytes> lists = encode_lists(before, after, reversible, zstd);
  BERM_TRY(lists);
  ByteWriter out;
  out.put(hash_of(before), hash_of(after));
  out.put_bytes(*lists);
  BERM_TRY(write_record_maps(before, after, executor, zstd, out));
  for (const ChannelDifference& channel : channels) {
    channel.key.write(out);
    out.put_count(channel.tiles.size());
    for (const TileDifference& tile : channel.tiles) write_tile(tile, out);
  }
  return out.bytes();
}

Result<Bytes> encode_difference(const Content& before, const Content& after, bool reversible,
                                const Executor& executor, Zstd& zstd) {
  const auto channels = compare_channels(before, after, executor, &zstd);
  BERM_TRY(channels);
  return encode_difference(before, after, *channels, reversible, executor, zstd);
}

Hash start_of(std::span<const std::byte> difference) { return ByteReader(difference).get<Hash>(); }

Hash end_of(std::span<const std::byte> difference) {
  return ByteReader(difference).get<std::array<Hash, 2>>()[1];
}

Result<Content> follow_difference(Content content, std::span<const std::byte> difference,
                                  Direction direction, const Executor& executor, Zstd& zstd) {
  ByteReader in(difference);
  const Hash target = read_target(direction, [&] { return in.get<Hash>(); });
  BERM_TRY(follow_lists(in.get_bytes(), direction, zstd, content));
  BERM_TRY(follow_record_maps(in, executor, zstd, content));
  while (!in.at_end()) {
    const ChannelKey key = ChannelKey::read(in);
    std::vector<TileSteps> tiles;
    for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left)
      tiles.push_back(read_tile(in, direction));
    if (in.failed()) return unsound();
    const std::shared_ptr<const Channel> channel = content.channel(key);
    auto changes = changes_of(executor, tiles.size(), [&](std::size_t index) {
      return follow_tile(*channel, tiles[index], direction, zstd);
    });
    BERM_TRY(changes);
    BERM_TRY(content.change_channel(key, std::move(*changes), executor));
  }
  if (in.failed() || hash_of(content) != target) return unsound();
  return content;
}

}  // namespace berm
