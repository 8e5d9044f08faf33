#include "render/lakes.hpp"

#include "water/water_body.hpp"
#include "world/view.hpp"

namespace berm {

Result<void> add_lakes(const Snapshot& ground, std::vector<MeshTile> tiles, MeshHost& host) {
  const Waters waters = View::of(ground).content().all_water();
  // The painter asks for the sea's level, and has no way to fail.
  BERM_TRY(View::of(ground).content().waters.find(sea_name));
  // A tile whose water cannot be listed is kept, so that meshing it names the damage.
  std::erase_if(tiles, [&](const MeshTile& tile) {
    const auto near = waters.near(area_of(ground.grid(), box_of(tile.key)));
    return near && (near->empty() || near->front()->name == sea_name);
  });
  if (tiles.empty()) return {};
  return stream_tiles(ground.surface(Surface::water), tiles, host);
}

}  // namespace berm
