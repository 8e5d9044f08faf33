// The channels that brushes write: sculpting, cells, paint and cover.

#include <ranges>

#include "store/parts/channel_difference.hpp"
#include "store/parts/tiled_part.hpp"
#include "store/plane_codec.hpp"

namespace berm {
namespace {

/// The hash of each channel of a section, by its key.
Result<std::map<ChannelKey, Hash>> channels_in(const Record& section) {
  RecordReader in(section);
  std::map<ChannelKey, Hash> channels;
  while (!in.at_end()) {
    const ChannelKey key = ChannelKey::read(in);
    channels[key] = in.get_link();
  }
  BERM_TRY(require_complete(in, section));
  return channels;
}

/// Layers and weights mean nothing without each other.
Result<void> drop_paint_in(std::span<const TileBox> gaps, Content& content) {
  for (const auto kind : {ChannelKey::Kind::paint_layers, ChannelKey::Kind::paint_weights}) {
    for (const TileBox& gap : gaps) {
      std::vector<TileMap::Change> removals;
      BERM_TRY(content.channel({kind})->tiles().for_each(
          gap, [&](TileKey key, const PlaneRef& /*plane*/) { removals.push_back({key}); }));
      BERM_TRY(content.change_channel({kind}, std::move(removals), {}));
    }
  }
  return {};
}

/// An offset from ground that was lost would be read as one from the floor of a void.
Result<void> drop_baseless_sculpting(Remains& remains, Content& content) {
  const ChannelKey sculpt{ChannelKey::Kind::sculpt};
  const Result<std::vector<TileKey>> tiles = content.channel(sculpt)->tiles().keys();
  BERM_TRY(tiles);
  std::vector<TileMap::Change> removals;
  const auto base = std::make_unique<Plane>();
  const auto offsets = std::make_unique<Plane>();
  for (const TileKey key : *tiles) {
    BERM_TRY(content.base->read(own_window_of(key), *base));
    BERM_TRY(content.channel(sculpt)->read(own_window_of(key), *offsets));
    const auto has_footing = [](std::int32_t height, std::int32_t offset) {
      return height != no_data || offset == 0 || offset >= max_height_mm;
    };
    if (std::ranges::equal(*base, *offsets, has_footing)) continue;
    removals.push_back({key});
    remains.lose(fmt::format("sculpting in tile {},{}", key.x, key.y));
  }
  return content.change_channel(sculpt, std::move(removals), {});
}

class ChannelsPart final : public TiledPart<ChannelKey> {
 public:
  void describe(const Content& content, RecordWriter& out) const override {
    for (const auto& [key, channel] : content.channels) {
      key.write(out);
      out.link(channel->hash());
    }
  }

  Result<void> save(const Content& content, Archive& archive, RecordWriter& out) const override {
    describe(content, out);
    for (const auto& [key, channel] : content.channels) {
      const Result<bool> stored = archive.has(channel->hash());
      BERM_TRY(stored);
      if (!*stored) BERM_TRY(channel->save(archive));
    }
    return {};
  }

  Result<void> load(const Record& section, const std::shared_ptr<const Archive>& archive,
                    Content& content) const override {
    const auto channels = channels_in(section);
    BERM_TRY(channels);
    for (const auto& [key, hash] : *channels) {
      Result<Channel> channel = Channel::load(archive, hash, content.pool);
      BERM_TRY(channel);
      content.channels[key] = std::make_shared<Channel>(std::move(*channel));
    }
    return {};
  }

  /// The coarse levels are made again from what remains.
  Result<void> salvage(const Record& section, Remains& remains, Content& content) const override {
    const auto channels = channels_in(section);
    BERM_TRY(channels);
    std::vector<TileBox> unpainted;
    for (const auto& [key, hash] : *channels) {
      const Result<Record> record = remains.blobs()->record(hash);
      Remains::Tiles tiles =
          remains.planes_of(record && !record->links.empty() ? record->links.front() : Hash{});
      remains.lose(std::string(key.contents()), tiles.gaps);
      BERM_TRY(content.change_channel(key, std::move(tiles.sound), {}));
      if (key.journal_bits(1) == changed::paint)
        std::ranges::copy(tiles.gaps, std::back_inserter(unpainted));
    }
    BERM_TRY(drop_paint_in(unpainted, content));
    return remains.is_base_new ? drop_baseless_sculpting(remains, content) : Result<void>();
  }

  Result<void> compare(Comparison& comparison, const Executor& executor,
                       Zstd* zstd) const override {
    const Content& before = comparison.before;
    const Content& after = comparison.after;
    if (before.channels == after.channels) return {};
    for (const ChannelKey& key : keys_of_both(before.channels, after.channels)) {
      Result<ChannelDifference> difference =
          compare_channel(key, *before.channel(key), *after.channel(key), executor, zstd);
      BERM_TRY(difference);
      if (!difference->tiles.empty()) comparison.channels.push_back(std::move(*difference));
    }
    return {};
  }

  Result<bool> write_difference(const Comparison& comparison, bool /*reversible*/,
                                const Packing& /*packing*/, ByteWriter& out) const override {
    for (const ChannelDifference& channel : comparison.channels)
      write_channel_difference(channel, out);
    return !comparison.channels.empty();
  }

  Result<void> follow_difference(ByteReader& in, Direction direction, const Packing& packing,
                                 Content& content) const override {
    while (!in.at_end()) BERM_TRY(follow_channel_difference(in, direction, packing, content));
    return {};
  }

 private:
  std::vector<ChannelKey> keys_in(const Content& content) const override {
    const auto keys = std::views::keys(content.channels);
    return {keys.begin(), keys.end()};
  }

  TileMap tiles_of(const Content& content, const ChannelKey& key) const override {
    return content.channel(key)->tiles();
  }

  void erase(const ChannelKey& key, Content& content) const override {
    content.channels.erase(key);
  }

  Result<void> change(const ChannelKey& key, std::vector<TileMap::Change> changes,
                      const Executor& executor, Content& content) const override {
    return content.change_channel(key, std::move(changes), executor);
  }

  Result<void> write_tile(const Content& content, const ChannelKey& key, TileKey tile, Zstd& zstd,
                          ByteWriter& out) const override {
    const std::shared_ptr<const Channel> channel = content.channel(key);
    const Result<const PlaneRef*> ref = channel->tiles().find(tile);
    const auto plane = channel->plane(ref);
    BERM_TRY(plane);
    out.put(*ref != nullptr ? (*ref)->range : HeightRange{0, 0});
    out.put_bytes(encode_plane(**plane, zstd));
    return {};
  }

  Result<std::optional<TileMap::Change>> read_tile(const Content& content, const ChannelKey& key,
                                                   TileKey tile, Zstd& zstd,
                                                   ByteReader& in) const override {
    const auto range = in.get<HeightRange>();
    const auto plane = std::make_shared<Plane>();
    if (range.empty() || !decode_plane(in.get_bytes(), zstd, *plane)) return malformed_answer();
    return content.channel(key)->change(tile, plane, range);
  }
};

}  // namespace

const Part& channels_part() {
  static const ChannelsPart part;
  return part;
}

}  // namespace berm
