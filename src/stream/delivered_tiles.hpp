#pragma once

#include <vector>

#include <berm/stream.hpp>

#include "stream/morphs.hpp"

namespace berm {

/// What the host has, and the tiles above that. All of the host's calls for tiles are made here.
class DeliveredTiles {
 public:
  DeliveredTiles(MeshHost& host, const Grid& grid, int top_level, const TileRecipe& recipe)
      : host_(host), grid_(grid), top_level_(top_level), recipe_(recipe) {}
  DeliveredTiles(const DeliveredTiles&) = delete;
  DeliveredTiles& operator=(const DeliveredTiles&) = delete;
  ~DeliveredTiles();

  /// Has the host prepare the next tile of a swap that is built.
  Result<void> prepare_next(Swap& swap);
  /// Has it forget all that it has prepared of one.
  void abandon(Swap& swap);
  /// Whether a swap would move no vertex now. If not, the morphs are aimed so that it soon will.
  bool has_morphed_for(const Swap& swap);
  /// By how many bytes a swap that is built would grow the scene; 0 if it would shrink it.
  std::size_t growth_by(const Swap& swap) const;

  /// The swap is prepared. If the host fails, it gets back what it had, built anew from `shown`.
  Result<void> show(Swap& swap, const Snapshot& shown);
  /// It ends every tick.
  void tell_morphs();

  MeshHost& host() { return host_; }
  Morphs& morphs() { return morphs_; }
  const Morphs& morphs() const { return morphs_; }
  TileList<ShownTile>& nodes() { return nodes_; }
  const TileList<ShownTile>& nodes() const { return nodes_; }
  std::optional<TileKey> tile_at(Vec2 point) const;
  int top_level() const { return top_level_; }

  /// The host has a tile for each leaf that has anything in it.
  std::size_t leaves() const { return leaves_; }
  std::size_t tiles() const { return tiles_; }
  std::size_t bytes() const { return bytes_; }
  std::uint64_t created() const { return created_; }
  std::uint64_t sent_bytes() const { return sent_bytes_; }

  const std::vector<TileEvent>& events() const { return events_; }
  void forget_events() { events_.clear(); }

 private:
  bool has(TileKey key) const;
  bool has_morphs() const { return recipe_.parts.ground == GroundForm::images; }
  Result<void> create(const TileJob& job);
  void remove(TileKey key, std::size_t bytes);
  /// Creates the swap's tiles, and removes those that had their keys.
  Result<void> hand_over(Swap& swap, const Snapshot& shown);
  void restore(TileKey key, const Snapshot& shown);
  /// Removes the tiles that a swap which was handed over leaves no place for, and takes it into the
  /// nodes.
  void record(const Swap& swap);
  void record(const TileJob& job, bool is_gradual);

  MeshHost& host_;
  Grid grid_;
  int top_level_;
  const TileRecipe& recipe_;
  TileList<ShownTile> nodes_;
  Morphs morphs_{nodes_};
  std::size_t leaves_ = 0;
  std::size_t tiles_ = 0;
  std::size_t bytes_ = 0;
  std::uint64_t created_ = 0;
  std::uint64_t sent_bytes_ = 0;
  std::vector<TileEvent> events_;
};

}  // namespace berm
