// The maps of tile records: plots, chunks, the tiles of atlases, and art. The difference between
// two tile records is a toggle, which is the same in both directions.

#include <ranges>

#include "base/parallel.hpp"
#include "store/parts/tiled_part.hpp"

namespace berm {
namespace {

/// A tile's difference.
struct Toggle {
  /// A link is the hash of a record that comes or goes whole.
  enum Form : std::uint8_t { plain, compressed, link };

  TileKey key;
  std::uint64_t form = plain;
  std::span<const std::byte> bytes;

  void write(ByteWriter& out) const {
    out.put_signed(key.x);
    out.put_signed(key.y);
    out.put_count(form);
    out.put_bytes(bytes);
  }
};

/// Of a map whose records never change, but only come and go.
Result<void> write_link(const RecordMap& before, const RecordMap& after, TileKey key,
                        Enclosures& enclosures, ByteWriter& out) {
  Result<TileRecord> record = before.tile_record(key);
  if (record && (*record)->payload.empty()) record = after.tile_record(key);
  BERM_TRY(record);
  const Hash hash = hash_of(*enclosures.unsaved.emplace_back(*record));
  Toggle{key, Toggle::link, std::as_bytes(std::span(&hash, 1))}.write(out);
  return {};
}

Result<void> write_toggle(const RecordMap& before, const RecordMap& after, TileKey key, Zstd& zstd,
                          ByteWriter& out) {
  const Result<TileRecord> was = before.tile_record(key);
  BERM_TRY(was);
  const Result<TileRecord> now = after.tile_record(key);
  BERM_TRY(now);
  const Result<Bytes> plain = before.toggle((*was)->payload, (*now)->payload);
  BERM_TRY(plain);
  const Bytes frame = zstd.compress(*plain);
  if (frame.size() < plain->size()) {
    Toggle{key, Toggle::compressed, frame}.write(out);
  } else {
    Toggle{key, Toggle::plain, *plain}.write(out);
  }
  return {};
}

Result<std::optional<TileMap::Change>> follow_link(const RecordMap& record_map,
                                                   const Toggle& toggle,
                                                   const Enclosures* enclosures) {
  const Result<const PlaneRef*> old = record_map.tiles().find(toggle.key);
  BERM_TRY(old);
  if (*old != nullptr) return record_map.change(toggle.key, {});
  if (enclosures == nullptr) return unsound_difference();
  Result<Record> record = enclosures->find(ByteReader(toggle.bytes).get<Hash>());
  BERM_TRY(record);
  return record_map.change(toggle.key, std::move(record->payload));
}

Result<std::optional<TileMap::Change>> follow_toggle(const RecordMap& record_map,
                                                     const Toggle& toggle, const Packing& packing) {
  if (toggle.form == Toggle::link) return follow_link(record_map, toggle, packing.enclosures);
  const std::optional<Bytes> plain =
      toggle.form == Toggle::plain ? Bytes(toggle.bytes.begin(), toggle.bytes.end())
                                   : packing.zstd.decompress(toggle.bytes, max_tile_record_bytes);
  if (!plain) return fail(ErrorCode::damaged, "it is damaged");
  const Result<TileRecord> old = record_map.tile_record(toggle.key);
  BERM_TRY(old);
  Result<Bytes> toggled = record_map.toggle((*old)->payload, *plain);
  BERM_TRY(toggled);
  return record_map.change(toggle.key, std::move(*toggled));
}

/// The hash of each map of a section, by its key.
Result<std::map<RecordMapKey, Hash>> record_maps_in(const Record& section) {
  RecordReader in(section);
  std::map<RecordMapKey, Hash> maps;
  for (std::size_t left = in.get_size(); left > 0; --left) {
    const RecordMapKey key = RecordMapKey::read(in);
    maps[key] = in.get_link();
  }
  BERM_TRY(require_complete(in, section));
  return maps;
}

class RecordMapsPart final : public TiledPart<RecordMapKey> {
 public:
  void describe(const Content& content, RecordWriter& out) const override {
    out.put_count(content.record_maps.size());
    for (const auto& [key, tile_records] : content.record_maps) {
      key.write(out);
      out.link(tile_records.hash());
    }
  }

  Result<void> save(const Content& content, Archive& archive, RecordWriter& out) const override {
    describe(content, out);
    for (const auto& [key, tile_records] : content.record_maps)
      BERM_TRY(tile_records.save(archive));
    return {};
  }

  Result<void> load(const Record& section, const std::shared_ptr<const Archive>& archive,
                    Content& content) const override {
    const auto maps = record_maps_in(section);
    BERM_TRY(maps);
    for (const auto& [key, hash] : *maps) {
      Result<TileMap> tile_records = TileMap::load(archive, hash, content.pool);
      BERM_TRY(tile_records);
      content.record_maps.emplace(key, std::move(*tile_records));
    }
    return {};
  }

  Result<void> salvage(const Record& section, Remains& remains, Content& content) const override {
    const auto maps = record_maps_in(section);
    BERM_TRY(maps);
    for (const auto& [key, hash] : *maps) {
      Remains::Tiles tiles = remains.tile_records_of(hash);
      remains.lose(std::string(key.contents()), tiles.gaps);
      BERM_TRY(content.change_record_map(key, std::move(tiles.sound)));
    }
    return {};
  }

  Result<void> compare(Comparison& comparison, const Executor& /*executor*/,
                       Zstd* /*zstd*/) const override {
    auto differences = compare_record_maps(comparison.before, comparison.after);
    BERM_TRY(differences);
    comparison.record_maps = std::move(*differences);
    return {};
  }

  Result<bool> write_difference(const Comparison& comparison, bool /*reversible*/,
                                const Packing& packing, ByteWriter& out) const override {
    out.put_count(comparison.record_maps.size());
    for (const RecordMapDifference& record_map : comparison.record_maps) {
      const RecordMap was = comparison.before.record_map(record_map.key);
      const RecordMap now = comparison.after.record_map(record_map.key);
      std::vector<ByteWriter> toggles(record_map.tiles.size());
      const bool links =
          packing.enclosures != nullptr && record_map.key.kind == RecordMapKey::Kind::art_files;
      const auto write = [&](std::size_t index) {
        const TileKey key = record_map.tiles[index];
        return links ? write_link(was, now, key, *packing.enclosures, toggles[index])
                     : write_toggle(was, now, key, packing.zstd, toggles[index]);
      };
      const Executor in_turn;
      BERM_TRY(parallel_for(links ? in_turn : packing.executor, toggles.size(), write));
      record_map.key.write(out);
      out.put_count(toggles.size());
      for (ByteWriter& toggle : toggles) out.put_raw(toggle.take());
    }
    return !comparison.record_maps.empty();
  }

  Result<void> follow_difference(ByteReader& in, Direction /*direction*/, const Packing& packing,
                                 Content& content) const override {
    const auto number = [&] { return static_cast<std::int32_t>(in.get_signed()); };
    for (std::size_t left = in.get_size(); left > 0; --left) {
      const RecordMapKey key = RecordMapKey::read(in);
      std::vector<Toggle> toggles;
      for (std::size_t count = in.get_size(); count > 0 && !in.failed(); --count) {
        toggles.push_back({{number(), number()}, in.get_count(), in.get_bytes()});
        if (!Square{toggles.back().key}.is_valid()) in.reject();
      }
      if (in.failed()) break;
      const RecordMap record_map = content.record_map(key);
      auto changes = changes_of(packing.executor, toggles.size(), [&](std::size_t index) {
        return follow_toggle(record_map, toggles[index], packing);
      });
      BERM_TRY(changes);
      BERM_TRY(content.change_record_map(key, std::move(*changes)));
    }
    return {};
  }

 private:
  std::vector<RecordMapKey> keys_in(const Content& content) const override {
    const auto keys = std::views::keys(content.record_maps);
    return {keys.begin(), keys.end()};
  }

  TileMap tiles_of(const Content& content, const RecordMapKey& key) const override {
    return content.record_map(key).tiles();
  }

  void erase(const RecordMapKey& key, Content& content) const override {
    content.record_maps.erase(key);
  }

  Result<void> change(const RecordMapKey& key, std::vector<TileMap::Change> changes,
                      const Executor& /*executor*/, Content& content) const override {
    return content.change_record_map(key, std::move(changes));
  }

  Result<void> write_tile(const Content& content, const RecordMapKey& key, TileKey tile, Zstd& zstd,
                          ByteWriter& out) const override {
    const Result<TileRecord> tile_record = content.record_map(key).tile_record(tile);
    BERM_TRY(tile_record);
    out.put_bytes(zstd.compress((*tile_record)->payload));
    return {};
  }

  Result<std::optional<TileMap::Change>> read_tile(const Content& content, const RecordMapKey& key,
                                                   TileKey tile, Zstd& zstd,
                                                   ByteReader& in) const override {
    std::optional<Bytes> bytes = zstd.decompress(in.get_bytes(), max_tile_record_bytes);
    if (!bytes) return malformed_answer();
    return content.record_map(key).change(tile, std::move(*bytes));
  }
};

}  // namespace

Result<std::vector<RecordMapDifference>> compare_record_maps(const Content& before,
                                                             const Content& after) {
  std::vector<RecordMapDifference> differences;
  for (const RecordMapKey& key : keys_of_both(before.record_maps, after.record_maps)) {
    std::vector<TileKey> tiles;
    BERM_TRY(TileMap::compare(
        before.record_map(key).tiles(), after.record_map(key).tiles(),
        [&](TileKey tile, const PlaneRef*, const PlaneRef*) { tiles.push_back(tile); }));
    if (!tiles.empty()) differences.push_back({key, std::move(tiles)});
  }
  return differences;
}

const Part& record_maps_part() {
  static const RecordMapsPart part;
  return part;
}

}  // namespace berm
