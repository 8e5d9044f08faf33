#pragma once

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "ground/tile_map.hpp"

namespace berm {

struct ShelfKey {
  enum class Kind : std::uint8_t {
    /// See instances/plot_codec.hpp.
    plots,
    /// See blocks/chunk.hpp. Each z is a storey.
    chunks,
    /// See blocks/atlas.hpp. A tile's number is its x, and its atlas's its y.
    atlas_tiles,
  };

  Kind kind = Kind::plots;
  /// For kinds whose parcels lie above each other.
  std::int32_t storey = 0;

  void write(ByteWriter& out) const;
  static ShelfKey read(ByteReader& in);

  friend auto operator<=>(const ShelfKey&, const ShelfKey&) = default;
};

/// Or of the difference between two.
inline constexpr std::size_t max_parcel_bytes = std::size_t{1} << 26U;

/// Parcels of one kind on an endless grid: to things of any size what a Channel is to numbers. It
/// is a value. A parcel's range is the count of the things in it.
class Shelf {
 public:
  Shelf(ShelfKey::Kind kind, std::shared_ptr<PlanePool> pool, TileMap parcels = {})
      : kind_(kind), pool_(std::move(pool)), parcels_(std::move(parcels)) {}

  const Hash& hash() const { return parcels_.hash(); }

  const TileMap& tiles() const { return parcels_; }
  /// An empty one where there is none.
  Result<Parcel> parcel(const PlaneRef* ref) const;
  Result<Parcel> parcel(TileKey key) const { return parcel(parcels_.find(key)); }

  /// The change that gives a tile these bytes; none take it out. It fails if they are not sound.
  Result<std::optional<TileMap::Change>> change(TileKey key, Bytes bytes) const;

  /// Of two states of a parcel it gives their difference, and of either state and that difference,
  /// the other. Safe on any bytes.
  Result<Bytes> toggle(std::span<const std::byte> a, std::span<const std::byte> b) const;

 private:
  ShelfKey::Kind kind_;
  std::shared_ptr<PlanePool> pool_;
  TileMap parcels_;
};

}  // namespace berm
