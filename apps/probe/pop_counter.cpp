#include "probe/pop_counter.hpp"

#include <cmath>
#include <numbers>

namespace berm::probe {
namespace {

/// Those on the border are left out, since a neighbour may be morphing them meanwhile.
bool jumps(const KeepingHost::Kept& child, const KeepingHost::Kept& parent, const Viewer& viewer) {
  constexpr int posts = TileImages::posts;
  const TileKey key = child.tile.key;
  const int west = (key.x & 1) * tile_cells / 2;
  const int south = (key.y & 1) * tile_cells / 2;
  const double pixel = 2 * std::tan(viewer.field_of_view * std::numbers::pi / 360) / viewer.lines;
  for (int y = 2; y < tile_cells; ++y) {
    for (int x = 2; x < tile_cells; ++x) {
      const auto fine = grid_vertex(child.tile.images, child.morph, y * posts + x);
      const auto coarse =
          grid_vertex(parent.tile.images, parent.morph, (south + y / 2) * posts + west + x / 2);
      if (!fine || !coarse) continue;
      const Vec3 origin = child.tile.images.origin;
      const double z = origin.z + fine->z;
      const double distance = std::hypot(origin.x + fine->x - viewer.eye.x,
                                         origin.y + fine->y - viewer.eye.y, z - viewer.eye.z);
      if (std::abs(z - parent.tile.images.origin.z - coarse->z) > distance * pixel / 2) return true;
    }
  }
  return false;
}

}  // namespace

void PopCounter::remove(TileKey key) {
  removed_.push_back(tiles().at(name_of(key)));
  KeepingHost::remove(key);
}

void PopCounter::end_frame(const Viewer& viewer) {
  for (const Kept& gone : removed_) {
    const auto [x, y, level] = gone.tile.key;
    if (tiles().contains(name_of(gone.tile.key))) continue;
    const auto parent = tiles().find(name_of({x >> 1, y >> 1, level + 1}));
    bool has_popped = parent != tiles().end() && jumps(gone, parent->second, viewer);
    for (int quadrant = 0; quadrant < 4 && parent == tiles().end(); ++quadrant) {
      // One that went by more than a level at once cannot have morphed.
      const auto child =
          tiles().find(name_of({2 * x + quadrant % 2, 2 * y + quadrant / 2, level - 1}));
      has_popped = has_popped || child == tiles().end() || jumps(child->second, gone, viewer);
    }
    ++swaps_;
    pops_ += has_popped ? 1 : 0;
  }
  removed_.clear();
  free_removed();
}

}  // namespace berm::probe
