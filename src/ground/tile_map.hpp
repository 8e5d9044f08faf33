#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <berm/hash.hpp>
#include <berm/result.hpp>

#include "base/coordinates.hpp"
#include "ground/archive.hpp"
#include "ground/height_range.hpp"

namespace berm {

/// A stored plane, and the range of its values.
struct PlaneRef {
  Hash hash;
  HeightRange range;
  /// Null for a plane that no edit can replace.
  Hold hold;
};

/// The tiles under one branch of a TileMap: 4^depth a side.
struct Square {
  TileKey corner;
  int depth = 0;

  static constexpr unsigned slots = 16;

  /// The one that holds every tile.
  static Square whole();
  /// Slot 4 * row + column.
  Square child(unsigned slot) const;
  Square parent() const;
  /// False if no map has a branch for it.
  bool is_valid() const;
  TileBox tiles() const;
};

/// The stored tiles of one level: a persistent Merkle tree. A node spans 4 x 4 children (two steps
/// of a quadtree), and knows the hash and the range of each. A changed map shares all but the
/// changed paths with the old one, so changing, hashing and saving cost only the change. The nodes
/// of a saved map are read as they are needed, so whatever looks into one may meet damage.
class TileMap {
 public:
  struct Change {
    TileKey key;
    /// Nothing takes the tile out.
    std::optional<PlaneRef> plane;
  };

  /// A map with no tiles.
  TileMap();
  /// No key may occur twice.
  static TileMap of(std::vector<Change> tiles);

  /// It reads from `archive` for as long as it lives. With a pool, it holds its planes there.
  static Result<TileMap> load(std::shared_ptr<const Archive> archive, const Hash& hash,
                              std::shared_ptr<PlanePool> pool = nullptr);
  /// Reads as much of a damaged map as can be. `visit` gets each tile, and null for each square
  /// whose node is lost.
  static void read_remains(const Archive& archive, const Hash& hash,
                           const std::function<void(const Square&, const PlaneRef*)>& visit,
                           const Square& square = Square::whole());
  /// Puts the nodes that the archive lacks. The tiles themselves are for the caller to supply.
  Result<void> save(Archive& archive) const;

  bool empty() const { return root_.ref.range.empty(); }
  /// The hash and range of a branch; null if it has no tiles.
  Result<const PlaneRef*> find(const Square& square) const;
  /// Null if the tile is not stored. A key's level is not looked at.
  Result<const PlaneRef*> find(TileKey key) const { return find(Square{key}); }
  /// The range of the stored tiles in a box; it visits only the nodes on the box's rim. A damaged
  /// node counts with all of its range, so that whoever reads there meets the damage.
  HeightRange range(const TileBox& box) const;
  /// Calls `visit` for each stored tile in a box.
  Result<void> for_each(const TileBox& box,
                        const std::function<void(TileKey, const PlaneRef&)>& visit) const;
  Result<std::vector<TileKey>> keys(const TileBox& box = Square::whole().tiles()) const;
  /// The least box that holds all of the tiles; nothing if there are none.
  Result<std::optional<TileBox>> extent() const;

  /// Calls `visit` for each tile that differs, with null for one that is not stored. It passes over
  /// the branches that the maps share.
  using Differing = std::function<void(TileKey, const PlaneRef* before, const PlaneRef* after)>;
  static Result<void> compare(const TileMap& before, const TileMap& after, const Differing& visit);

  /// No key may occur twice.
  Result<TileMap> with(std::vector<Change> changes) const;

  /// Depends on the tiles alone, not on the order in which they came.
  const Hash& hash() const { return root_.ref.hash; }

  struct Subtree;
  struct Branch {
    PlaneRef ref;
    std::shared_ptr<const Subtree> subtree;  // Null for a tile.
  };

 private:
  explicit TileMap(Branch root) : root_(std::move(root)) {}

  Branch root_;
};

}  // namespace berm
