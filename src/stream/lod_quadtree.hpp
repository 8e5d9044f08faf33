#pragma once

#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <berm/mesh.hpp>

#include "base/coordinates.hpp"

namespace berm {

template <class Value>
using ByTile = std::unordered_map<TileKey, Value, TileKeyHasher>;

/// The most by which leaves that share a side differ in level. Those that share only a corner can
/// then differ by twice this, which is within `max_stitch`.
inline constexpr int max_level_step = 2;

/// The tile of the same level across a side, in the order of MeshTile::coarser.
TileKey neighbour_of(TileKey key, int side);

/// Quadtrees of tiles, whose leaves cover their roots exactly once. Leaves that share a side are
/// kept close enough in level to be stitched with short fans.
class LodQuadtree {
 public:
  enum class State : std::uint8_t { absent, leaf, split };

  /// `top` is the level of its roots.
  explicit LodQuadtree(int top) : top_(top) {}

  int top() const { return top_; }
  State state(TileKey key) const;
  const std::vector<TileKey>& roots() const { return roots_; }
  std::size_t leaves() const { return leaves_; }

  /// These two also split whatever they must to keep neighbours close in level.
  void add_root(TileKey key);
  void split(TileKey leaf);

  /// Whether a neighbour is too fine for a tile to be a leaf.
  bool is_held_open(TileKey key) const;
  /// Makes a tile a leaf, or takes a root away, with all that is below it.
  void prune(TileKey key, State state);

  /// How a leaf must meet the leaves about it.
  MeshTile stitched(TileKey leaf) const;

  /// Calls `visit(key, state)` for the tiles for which `enters(key)` is true, from the top down.
  template <class Enters, class Visit>
  void walk(const Enters& enters, const Visit& visit) const {
    for (const TileKey root : roots_) walk_from(root, enters, visit);
  }

  /// Sets one tile's state, whatever that does to the whole.
  void set(TileKey key, State state);

  /// The tiles that were set since this was last asked, each with its state before.
  ByTile<State> take_changes() { return std::exchange(changes_, {}); }

 private:
  template <class Enters, class Visit>
  void walk_from(TileKey key, const Enters& enters, const Visit& visit) const {
    if (!enters(key)) return;
    const State found = state(key);
    visit(key, found);
    for (int quadrant = 0; quadrant < 4 && found == State::split; ++quadrant)
      walk_from(child_of(key, quadrant), enters, visit);
  }

  /// The leaf that is a tile or holds it.
  std::optional<TileKey> leaf_over(TileKey key) const;
  void open_as_needed(TileKey key);

  int top_;
  ByTile<State> states_;
  std::vector<TileKey> roots_;
  std::size_t leaves_ = 0;
  ByTile<State> changes_;
};

}  // namespace berm
