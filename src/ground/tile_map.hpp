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
};

/// The stored tiles of one level: a persistent Merkle tree. A node spans 4 x 4 children (two steps
/// of a quadtree), and knows the hash and the range of each. A changed map shares all but the
/// changed paths with the old one, so changing, hashing and saving cost only the change.
class TileMap {
 public:
  struct Change {
    TileKey key;
    /// Nothing takes the tile out.
    std::optional<PlaneRef> plane;
  };

  /// A map with no tiles.
  TileMap();

  static Result<TileMap> load(const Archive& archive, const Hash& hash);
  /// The archive must have the planes already.
  Result<void> save(Archive& archive) const;

  /// Null if the tile is not stored. A key's level is not looked at.
  const PlaneRef* find(TileKey key) const;
  /// The range of the stored tiles in a box; it visits only the nodes on the box's rim.
  HeightRange range(const TileBox& box) const;
  /// Calls `visit` for each stored tile, until it returns false.
  void for_each(const std::function<bool(TileKey, const PlaneRef&)>& visit) const;

  /// No key may occur twice.
  TileMap with(std::vector<Change> changes) const;

  /// Depends on the tiles alone, not on the order in which they came.
  const Hash& hash() const { return root_.ref.hash; }

  struct Node;
  struct Branch {
    PlaneRef ref;
    std::shared_ptr<const Node> node;  // Null for a tile.
  };

 private:
  explicit TileMap(Branch root) : root_(std::move(root)) {}

  Branch root_;
};

}  // namespace berm
