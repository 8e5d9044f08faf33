#include "store/record_map.hpp"

#include "base/try.hpp"
#include "blocks/atlas.hpp"
#include "blocks/chunk.hpp"
#include "instances/plot_codec.hpp"

namespace berm {
namespace {

/// All that a record map must know of what is on it.
struct TileRecordFormat {
  std::string_view name;
  std::string_view contents;
  std::optional<std::int32_t> (*count)(std::span<const std::byte>);
  std::optional<Bytes> (*toggle)(std::span<const std::byte>, std::span<const std::byte>);
};

std::optional<std::int32_t> count_art(std::span<const std::byte> bytes) {
  return bytes.back() == art_end_mark ? std::optional(1) : std::nullopt;
}

/// By RecordMapKey::Kind.
constexpr std::array tile_record_formats{
    TileRecordFormat{"plot of instances", "instances", count_placed, toggle_items},
    TileRecordFormat{"chunk of blocks", "blocks", count_blocks, toggle_blocks},
    TileRecordFormat{"tile of an atlas", "an atlas's pixels", count_tile, toggle_tiles},
    TileRecordFormat{"index of art", "textures and models", count_art, toggle_tiles},
    TileRecordFormat{"texture or model", "a texture or a model", count_art, toggle_tiles}};

const TileRecordFormat& format_of(RecordMapKey::Kind kind) {
  return tile_record_formats[static_cast<std::size_t>(kind)];
}

}  // namespace

std::string_view RecordMapKey::contents() const { return format_of(kind).contents; }

void RecordMapKey::write(ByteWriter& out) const {
  out.put(kind);
  out.put_signed(storey);
}

RecordMapKey RecordMapKey::read(ByteReader& in) {
  const RecordMapKey key{in.get<Kind>(), static_cast<std::int32_t>(in.get_signed())};
  if (static_cast<std::size_t>(key.kind) < tile_record_formats.size()) return key;
  in.reject();
  return {};
}

Result<TileRecord> RecordMap::tile_record(TileKey key) const {
  const Result<const PlaneRef*> ref = tile_records_.find(key);
  BERM_TRY(ref);
  return *ref != nullptr ? pool_->tile_record((*ref)->hash) : std::make_shared<const Record>();
}

Result<std::optional<TileMap::Change>> RecordMap::change(TileKey key, Bytes bytes) const {
  const Result<const PlaneRef*> found = tile_records_.find(key);
  BERM_TRY(found);
  const PlaneRef* old = *found;
  if (bytes.empty()) return old != nullptr ? std::optional(TileMap::Change{key, {}}) : std::nullopt;
  const auto made = std::make_shared<const Record>(Record{{}, std::move(bytes)});
  const Hash made_hash = hash_of(*made);
  if (old != nullptr && old->hash == made_hash) return std::nullopt;
  const std::optional<std::int32_t> count = format_of(kind_).count(made->payload);
  if (!count) return fail(ErrorCode::damaged, "a {} is malformed", format_of(kind_).name);
  const Result<Hold> hold = pool_->add(made_hash, made);
  BERM_TRY(hold);
  return TileMap::Change{key, PlaneRef{made_hash, {*count, *count}, *hold}};
}

Result<Bytes> RecordMap::toggle(std::span<const std::byte> a, std::span<const std::byte> b) const {
  // What this gives is checked when it is put on a record map.
  if (a.empty() || b.empty())
    return a.empty() ? Bytes(b.begin(), b.end()) : Bytes(a.begin(), a.end());
  std::optional<Bytes> toggled = format_of(kind_).toggle(a, b);
  if (!toggled) return fail(ErrorCode::damaged, "a {} is malformed", format_of(kind_).name);
  return std::move(*toggled);
}

}  // namespace berm
