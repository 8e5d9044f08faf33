#pragma once

#include "boundary.hpp"

namespace berm::c {

/// Lends each tile and chunk to a C program's callbacks.
class CallbackHost final : public MeshHost {
 public:
  explicit CallbackHost(const berm_mesh_host& calls) : calls_(calls) {}

  Result<void> prepare(const StreamedTile& tile) override;
  void abandon(TileKey key) override;
  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override;
  void morph(TileKey key, const TileMorph& morph) override;
  Result<void> create_chunk(const StreamedChunk& chunk) override;
  void remove_chunk(ChunkKey key) override;

 private:
  Result<void> lend(const StreamedTile& tile, bool (*take)(void*, const berm_tile*)) const;

  berm_mesh_host calls_;
};

}  // namespace berm::c
