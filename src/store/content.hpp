#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <berm/grid.hpp>
#include <berm/hash.hpp>

#include "earthworks/feature.hpp"
#include "generate/base.hpp"
#include "ground/channel.hpp"
#include "ground/paint.hpp"
#include "store/catalogue.hpp"
#include "store/record_map.hpp"
#include "water/water_body.hpp"

namespace berm {

/// From the bottom up.
using FeatureStack = std::vector<std::shared_ptr<const Feature>>;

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

  void write(ByteWriter& out) const;
  static ChannelKey read(ByteReader& in);

  friend auto operator<=>(const ChannelKey&, const ChannelKey&) = default;
};

/// All that a world is, and all that its hash covers. Its parts are immutable and shared, so a
/// copy with one part changed is cheap.
struct Content {
  Grid grid;
  std::string crs;
  std::vector<std::string> paint_layers{usual_paint_layers.begin(), usual_paint_layers.end()};
  std::shared_ptr<const Base> base;
  FeatureStack features;
  Waters waters;
  /// None is all zeros.
  std::map<ChannelKey, std::shared_ptr<const Channel>> channels;
  std::shared_ptr<const Catalogue> catalogue = Catalogue::of({});
  /// None is empty.
  std::map<RecordMapKey, TileMap> record_maps;
  /// Where the channels keep their planes, and the record maps their tile records.
  std::shared_ptr<PlanePool> pool;

  const std::vector<InstanceType>& instance_types() const {
    return catalogue->entries().instance_types;
  }

  const BlockSet& block_set() const { return catalogue->entries().blocks; }

  /// An empty one if there is none.
  std::shared_ptr<const Channel> channel(const ChannelKey& key) const;
  Result<void> change_channel(const ChannelKey& key, std::vector<TileMap::Change> changes,
                              const Executor& executor);

  RecordMap record_map(const RecordMapKey& key) const;
  void change_record_map(const RecordMapKey& key, std::vector<TileMap::Change> changes);
};

/// The hash of the content's record, and so the root of a Merkle tree over all of it.
Hash hash_of(const Content& content);

/// Puts the records that the archive lacks, but no planes or tile records, and gives the content's
/// hash.
Result<Hash> save_content(const Content& content, Archive& archive);

/// A content's own record: what it holds itself, and the hashes of its parts.
struct ContentRecord {
  static Result<ContentRecord> load(const Archive& archive, const Hash& hash);

  /// It has its catalogue, and no other part.
  Content bare;
  Hash base;
  std::vector<Hash> features;
  std::vector<Hash> waters;
  std::map<RecordMapKey, Hash> record_maps;
  std::map<ChannelKey, Hash> channels;
};

Result<Content> load_content(const std::shared_ptr<const Archive>& archive, const Hash& hash,
                             const std::shared_ptr<PlanePool>& pool);

void write_paint_layers(const std::vector<std::string>& names, ByteWriter& out);
std::vector<std::string> read_paint_layers(ByteReader& in);

inline constexpr std::size_t max_paint_layers = 255;

}  // namespace berm
