#include "render/lakes.hpp"

#include <algorithm>

#include "base/vectors.hpp"
#include "world/view.hpp"

namespace berm {

Result<void> add_lakes(const Snapshot& ground, std::vector<MeshTile> tiles, MeshHost& host) {
  const Waters& waters = View::of(ground).content().waters;
  std::erase_if(tiles, [&](const MeshTile& tile) {
    return std::ranges::none_of(waters, [&](const auto& water) {
      return !water->is_sea() &&
             overlap(water->area(ground.grid()), area_of(ground.grid(), box_of(tile.key)));
    });
  });
  if (tiles.empty()) return {};
  return stream_tiles(ground.surface(Surface::water), tiles, host);
}

}  // namespace berm
