#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <berm/grid.hpp>
#include <berm/hash.hpp>

#include "features/feature_stack.hpp"
#include "generate/base.hpp"
#include "ground/channel.hpp"
#include "ground/paint.hpp"
#include "store/catalogue.hpp"
#include "store/feature_kinds.hpp"
#include "store/record_map.hpp"
#include "water/water_surface.hpp"

namespace berm {

struct ChannelKey {
  enum class Kind : std::uint8_t {
    /// See sculpt/offsets.hpp. A tile's range is that of its heights, not of their offsets.
    sculpt,
    /// CellState::bits.
    cells,
    /// See ground/paint.hpp.
    paint_layers,
    paint_weights,
    /// Depths in millimetres, with their range.
    cover,
  };

  Kind kind = Kind::sculpt;
  /// Of a cover's extension.
  std::string name;

  /// What is in such a channel, for messages: "paint", say.
  std::string_view contents() const;
  /// What the journal says of a change to its values, in which the bits of `flipped` differ.
  std::uint16_t journal_bits(std::uint32_t flipped) const;

  void write(ByteWriter& out) const;
  static ChannelKey read(ByteReader& in);

  friend auto operator<=>(const ChannelKey&, const ChannelKey&) = default;
};

/// All that a world is, and all that its hash covers. Its parts are immutable and shared, so a
/// copy with one part changed is cheap. parts/part.hpp has the table of them.
struct Content {
  Grid grid;
  std::string crs;
  std::vector<std::string> paint_layers{usual_paint_layers.begin(), usual_paint_layers.end()};
  std::shared_ptr<const Base> base;
  FeatureStack features;
  /// The sea and the lakes, in the order of their names.
  FeatureStack waters;
  /// None is all zeros.
  std::map<ChannelKey, std::shared_ptr<const Channel>> channels;
  std::shared_ptr<const Catalogue> catalogue = Catalogue::of({});
  /// None is empty.
  std::map<RecordMapKey, TileMap> record_maps;
  /// Where the channels keep their planes, and the record maps their tile records.
  std::shared_ptr<PlanePool> pool;
  /// Those that `features` may hold.
  FeatureKinds feature_kinds = built_in_feature_kinds();

  const std::vector<InstanceType>& instance_types() const {
    return catalogue->entries().instance_types;
  }

  const BlockSet& block_set() const { return catalogue->entries().blocks; }

  /// That of the sea, the lakes and the features together.
  Waters all_water() const { return {features, waters, grid}; }

  /// An empty one if there is none.
  std::shared_ptr<const Channel> channel(const ChannelKey& key) const;
  Result<void> change_channel(const ChannelKey& key, std::vector<TileMap::Change> changes,
                              const Executor& executor);

  RecordMap record_map(const RecordMapKey& key) const;
  Result<void> change_record_map(const RecordMapKey& key, std::vector<TileMap::Change> changes);
};

/// The root of a Merkle tree over all of it. It does not depend on how the content came to be.
Hash hash_of(const Content& content);

/// Fails unless two contents have one grid and one base, as all states of a world have.
Result<void> require_same_foundation(const Content& one, const Content& other);

/// The world's bounds, or all that is within the limits.
Area whole_area(const Content& content);

/// For a journal entry that concerns no place. An empty area would be refused by the queries that
/// it is given to.
Area first_cell_of(const Content& content);

inline constexpr std::size_t max_paint_layers = 255;

}  // namespace berm
