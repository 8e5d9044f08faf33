#include "store/shelf.hpp"

#include "base/try.hpp"
#include "blocks/atlas.hpp"
#include "blocks/chunk.hpp"
#include "instances/plot_codec.hpp"

namespace berm {
namespace {

/// All that a shelf must know of what is on it.
struct ParcelFormat {
  std::string_view name;
  std::optional<std::int32_t> (*count)(std::span<const std::byte>);
  std::optional<Bytes> (*toggle)(std::span<const std::byte>, std::span<const std::byte>);
};

/// By ShelfKey::Kind.
constexpr std::array parcel_formats{ParcelFormat{"plot of instances", count_placed, toggle_items},
                                    ParcelFormat{"chunk of blocks", count_blocks, toggle_blocks},
                                    ParcelFormat{"tile of an atlas", count_tile, toggle_tiles}};

const ParcelFormat& format_of(ShelfKey::Kind kind) {
  return parcel_formats[static_cast<std::size_t>(kind)];
}

}  // namespace

void ShelfKey::write(ByteWriter& out) const {
  out.put(kind);
  out.put_signed(storey);
}

ShelfKey ShelfKey::read(ByteReader& in) {
  const ShelfKey key{in.get<Kind>(), static_cast<std::int32_t>(in.get_signed())};
  if (static_cast<std::size_t>(key.kind) < parcel_formats.size()) return key;
  in.reject();
  return {};
}

Result<Parcel> Shelf::parcel(const PlaneRef* ref) const {
  return ref != nullptr ? pool_->parcel(ref->hash) : std::make_shared<const Record>();
}

Result<std::optional<TileMap::Change>> Shelf::change(TileKey key, Bytes bytes) const {
  const PlaneRef* old = parcels_.find(key);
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

Result<Bytes> Shelf::toggle(std::span<const std::byte> a, std::span<const std::byte> b) const {
  // What this gives is checked when it is put on a shelf.
  if (a.empty() || b.empty())
    return a.empty() ? Bytes(b.begin(), b.end()) : Bytes(a.begin(), a.end());
  std::optional<Bytes> toggled = format_of(kind_).toggle(a, b);
  if (!toggled) return fail(ErrorCode::damaged, "a {} is malformed", format_of(kind_).name);
  return std::move(*toggled);
}

}  // namespace berm
