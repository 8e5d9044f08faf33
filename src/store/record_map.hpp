#pragma once

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "ground/tile_map.hpp"

namespace berm {

struct RecordMapKey {
  enum class Kind : std::uint8_t {
    /// See instances/plot_codec.hpp.
    plots,
    /// See blocks/chunk.hpp. Each z is a storey.
    chunks,
    /// See blocks/atlas.hpp. A tile's number is its x, and its atlas's its y.
    atlas_tiles,
    /// See art_store.hpp. The history links to the files, rather than hold copies of them.
    art_index,
    art_files,
  };

  Kind kind = Kind::plots;
  /// For kinds whose tile records lie above each other.
  std::int32_t storey = 0;

  /// What is on such a map, for messages: "blocks", say.
  std::string_view contents() const;

  void write(ByteWriter& out) const;
  static RecordMapKey read(ByteReader& in);

  friend auto operator<=>(const RecordMapKey&, const RecordMapKey&) = default;
};

/// Or of the difference between two.
inline constexpr std::size_t max_tile_record_bytes = std::size_t{1} << 27U;

/// The last byte of every record of art, since a toggle drops trailing zeros.
inline constexpr std::byte art_end_mark{1};

/// Tile records of one kind on an endless grid: to things of any size what a Channel is to numbers.
/// It is a value. A tile record's range is the count of the things in it.
class RecordMap {
 public:
  RecordMap(RecordMapKey::Kind kind, std::shared_ptr<PlanePool> pool, TileMap tile_records = {})
      : kind_(kind), pool_(std::move(pool)), tile_records_(std::move(tile_records)) {}

  const Hash& hash() const { return tile_records_.hash(); }

  const TileMap& tiles() const { return tile_records_; }
  /// An empty one where there is none.
  Result<TileRecord> tile_record(TileKey key) const;

  /// The change that gives a tile these bytes; none take it out. It fails if they are not sound.
  Result<std::optional<TileMap::Change>> change(TileKey key, Bytes bytes) const;

  /// Of two states of a tile record it gives their difference, and of either state and that
  /// difference, the other. Safe on any bytes.
  Result<Bytes> toggle(std::span<const std::byte> a, std::span<const std::byte> b) const;

 private:
  RecordMapKey::Kind kind_;
  std::shared_ptr<PlanePool> pool_;
  TileMap tile_records_;
};

}  // namespace berm
