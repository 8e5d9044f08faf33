#pragma once

#include <array>
#include <map>
#include <vector>

#include <berm/stream.hpp>

namespace berm::probe {

/// Keeps a copy of all that it is given, as an engine would on its GPU. It makes the copy as a tile
/// is prepared.
class KeepingHost : public MeshHost {
 public:
  struct Kept {
    StreamedTile tile;
    TileMorph morph{};
  };
  /// Level, y and x.
  using Name = std::array<int, 3>;

  static Name name_of(TileKey key) { return {key.level, key.y, key.x}; }

  Result<void> prepare(const StreamedTile& tile) override;
  void abandon(TileKey key) override { prepared_.erase(name_of(key)); }
  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override { retired_.push_back(tiles_.extract(name_of(key))); }
  void morph(TileKey key, const TileMorph& morph) override { tiles_[name_of(key)].morph = morph; }

  Result<void> create_chunk(const StreamedChunk& chunk) override;
  void remove_chunk(ChunkKey key) override { chunks_.erase(key); }

  /// Frees what was removed, as an engine does once the frames that drew it are over.
  void free_removed() { retired_.clear(); }

  const std::map<Name, Kept>& tiles() const { return tiles_; }

 private:
  std::map<Name, Kept> prepared_;
  std::map<Name, Kept> tiles_;
  std::vector<std::map<Name, Kept>::node_type> retired_;
  std::map<ChunkKey, ChunkMeshes> chunks_;
};

}  // namespace berm::probe
