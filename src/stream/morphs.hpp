#pragma once

#include "stream/swap.hpp"
#include "stream/tile_list.hpp"

namespace berm {

/// Of a tile that meets its neighbours so, while none of them is morphing.
TileMorph morph_at_rest(const MeshTile& tile);

/// Moves tiles of images between their own shapes and their parents', and tells the host what that
/// does to them and to their neighbours' edges.
class Morphs {
 public:
  explicit Morphs(TileList<ShownTile>& tiles) : tiles_(tiles) {}

  /// Sends a leaf toward 0 or 1. True if it is there.
  bool aim(TileKey leaf, double goal);
  /// Moves them all by a share of the way. True if any has arrived.
  bool advance(double share);
  std::size_t moving() const { return moving_.size(); }

  /// A tile has come, gone, or been split or merged.
  void note_change(TileKey key);
  /// A leaf was only built again, which leaves its neighbours as they are.
  void note_rebuilt(TileKey leaf) { doubtful_.push_back(leaf); }
  /// Gives the host every morph that is no longer what it was told, and returns how many.
  std::size_t tell(MeshHost& host);

 private:
  void note_edge(TileKey key, int side);
  TileMorph morph_of(TileKey leaf, const ShownTile& tile) const;

  TileList<ShownTile>& tiles_;
  std::vector<TileKey> moving_;
  std::vector<TileKey> changed_;
  /// Their morphs may have changed since the host was told.
  std::vector<TileKey> doubtful_;
};

}  // namespace berm
