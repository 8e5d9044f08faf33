#include "store/record_map_difference.hpp"

#include "base/parallel.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// A tile's difference, which is compressed if that makes it shorter.
struct Toggle {
  TileKey key;
  bool compressed = false;
  std::span<const std::byte> bytes;
};

Result<void> write_toggle(const RecordMap& before, const RecordMap& after, TileKey key, Zstd& zstd,
                          ByteWriter& out) {
  const Result<TileRecord> was = before.tile_record(key);
  BERM_TRY(was);
  const Result<TileRecord> now = after.tile_record(key);
  BERM_TRY(now);
  const Result<Bytes> plain = before.toggle((*was)->payload, (*now)->payload);
  BERM_TRY(plain);
  const Bytes frame = zstd.compress(*plain);
  const bool compressed = frame.size() < plain->size();
  out.put_signed(key.x);
  out.put_signed(key.y);
  out.put_count(compressed ? 1 : 0);
  out.put_bytes(compressed ? frame : *plain);
  return {};
}

Result<std::optional<TileMap::Change>> follow_toggle(const RecordMap& record_map,
                                                     const Toggle& toggle, Zstd& zstd) {
  const std::optional<Bytes> plain = toggle.compressed
                                         ? zstd.decompress(toggle.bytes, max_tile_record_bytes)
                                         : Bytes(toggle.bytes.begin(), toggle.bytes.end());
  if (!plain) return fail(ErrorCode::damaged, "it is damaged");
  const Result<TileRecord> old = record_map.tile_record(toggle.key);
  BERM_TRY(old);
  Result<Bytes> toggled = record_map.toggle((*old)->payload, *plain);
  BERM_TRY(toggled);
  return record_map.change(toggle.key, std::move(*toggled));
}

}  // namespace

Result<void> write_record_maps(const Content& before, const Content& after,
                               const Executor& executor, Zstd& zstd, ByteWriter& out) {
  const std::vector<RecordMapDifference> record_maps = compare_record_maps(before, after);
  out.put_count(record_maps.size());
  for (const RecordMapDifference& record_map : record_maps) {
    const RecordMap was = before.record_map(record_map.key);
    const RecordMap now = after.record_map(record_map.key);
    std::vector<ByteWriter> toggles(record_map.tiles.size());
    BERM_TRY(parallel_for(executor, toggles.size(), [&](std::size_t index) {
      return write_toggle(was, now, record_map.tiles[index], zstd, toggles[index]);
    }));
    record_map.key.write(out);
    out.put_count(toggles.size());
    for (ByteWriter& toggle : toggles) out.put_raw(toggle.take());
  }
  return {};
}

Result<void> follow_record_maps(ByteReader& in, const Executor& executor, Zstd& zstd,
                                Content& content) {
  const auto number = [&] { return static_cast<std::int32_t>(in.get_signed()); };
  for (std::size_t left = in.get_size(); left > 0; --left) {
    const RecordMapKey key = RecordMapKey::read(in);
    std::vector<Toggle> toggles;
    for (std::size_t count = in.get_size(); count > 0 && !in.failed(); --count) {
      toggles.push_back({{number(), number()}, in.get_count() != 0, in.get_bytes()});
      if (!Square{toggles.back().key}.is_valid()) in.reject();
    }
    if (in.failed()) break;
    const RecordMap record_map = content.record_map(key);
    auto changes = changes_of(executor, toggles.size(), [&](std::size_t index) {
      return follow_toggle(record_map, toggles[index], zstd);
    });
    BERM_TRY(changes);
    content.change_record_map(key, std::move(*changes));
  }
  return {};
}

}  // namespace berm
