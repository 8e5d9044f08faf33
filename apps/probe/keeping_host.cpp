#include "probe/keeping_host.hpp"

namespace berm::probe {

Result<void> KeepingHost::prepare(const StreamedTile& tile) {
  StreamedTile& own = prepared_[name_of(tile.key)].tile = tile;
  own.snapshot = nullptr;
  return {};
}

Result<void> KeepingHost::create(const StreamedTile& tile) {
  if (!prepared_.contains(name_of(tile.key))) KeepingHost::prepare(tile).value();
  tiles_.insert(prepared_.extract(name_of(tile.key)));
  return {};
}

Result<void> KeepingHost::create_chunk(const StreamedChunk& chunk) {
  chunks_[chunk.key] = chunk.meshes;
  return {};
}

}  // namespace berm::probe
