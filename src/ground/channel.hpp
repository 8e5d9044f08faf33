#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <berm/host.hpp>
#include <berm/limits.hpp>

#include "ground/tile_map.hpp"

namespace berm {

/// One number for every post or cell of an endless grid, zero wherever nothing was written. It is
/// a value: a changed channel shares all else with the old one. Every second level is stored too,
/// so a coarse window reads a few planes, and none of full detail.
class Channel {
 public:
  explicit Channel(std::shared_ptr<PlanePool> pool) : pool_(std::move(pool)) {}

  static Result<Channel> load(const std::shared_ptr<const Archive>& archive, const Hash& hash,
                              std::shared_ptr<PlanePool> pool);
  Result<void> save(Archive& archive) const;
  Hash hash() const { return hash_of(record()); }

  /// The stored tiles of level 0.
  const TileMap& tiles() const { return maps_.front(); }
  /// A plane that was found in this channel; all zeros for null.
  Result<std::shared_ptr<const Plane>> plane(const Result<const PlaneRef*>& ref) const;
  Result<std::shared_ptr<const Plane>> plane(TileKey key) const { return plane(tiles().find(key)); }

  /// False only if a window is all zeros.
  bool touches(const Window& window) const;
  Result<void> read(const Window& window, std::span<std::int32_t> out) const;
  /// Writes all that a window's values depend on, and nothing if there is no stored tile in it.
  void describe(const Window& window, ByteWriter& out) const;

  /// The change that gives a tile these values. `range` is kept for TileMap::range; it must not be
  /// empty, and must follow from the values, since it is hashed.
  Result<std::optional<TileMap::Change>> change(TileKey key, std::shared_ptr<const Plane> values,
                                                HeightRange range = {0, 0}) const;
  Result<Channel> with(std::vector<TileMap::Change> changes, const Executor& executor) const;

 private:
  /// Levels from one stored map to the next.
  static constexpr int level_step = 2;

  Record record() const;
  static int stored_level(const Window& window);
  const TileMap& map_for(const Window& window) const {
    return maps_[stored_level(window) / level_step];
  }
  static TileBox tiles_under(const Window& window);

  /// What the changes to one map do to the next.
  Result<std::vector<TileMap::Change>> coarsened(std::vector<TileMap::Change> changes,
                                                 const TileMap& coarse,
                                                 const Executor& executor) const;

  std::shared_ptr<PlanePool> pool_;
  std::array<TileMap, limits::level / level_step> maps_;
};

/// Makes the changes of `count` tiles in parallel; `make` gives nothing for one that stays as it
/// is.
using MakeChange = std::function<Result<std::optional<TileMap::Change>>(std::size_t index)>;
Result<std::vector<TileMap::Change>> changes_of(const Executor& executor, std::size_t count,
                                                const MakeChange& make,
                                                const Progress& progress = {});
std::vector<TileMap::Change> those_made(std::vector<std::optional<TileMap::Change>> made);

}  // namespace berm
