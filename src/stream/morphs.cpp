// A tile's level plus its morph is a level that need not be whole. An edge takes the greater of the
// two that meet at it, so both sides always agree. A split puts the new tiles at 1, where they have
// their parent's very triangles, and a merge waits until they are there again. So no swap moves a
// vertex.

#include "stream/morphs.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

/// Morphs are told in such steps, so that adding whole levels to them rounds nothing.
constexpr double morph_steps = 1024;

float as_told(double morph) {
  return static_cast<float>(std::round(morph * morph_steps) / morph_steps);
}

}  // namespace

TileMorph morph_at_rest(const MeshTile& tile) {
  TileMorph morph;
  std::ranges::transform(tile.coarser, morph.edges.begin(),
                         [](int levels) { return static_cast<float>(levels); });
  return morph;
}

bool Morphs::aim(TileKey leaf, double goal) {
  ShownTile& tile = tiles_[leaf];
  tile.morph_goal = goal;
  if (tile.morph != goal && !std::exchange(tile.is_morphing, true)) moving_.push_back(leaf);
  return tile.morph == goal;
}

bool Morphs::advance(double share) {
  // A tile that went and came back is listed twice.
  sort_tiles(moving_);
  return std::erase_if(moving_, [&](TileKey key) {
           if (tiles_.find(key) == nullptr || !tiles_[key].is_leaf) return true;
           ShownTile& tile = tiles_[key];
           tile.morph = std::clamp(tile.morph_goal, tile.morph - share, tile.morph + share);
           note_change(key);
           tile.is_morphing = tile.morph != tile.morph_goal;
           return !tile.is_morphing;
         }) > 0;
}

void Morphs::note_change(TileKey key) { changed_.push_back(key); }

/// The leaves of a tile that lie along one of its sides.
void Morphs::note_edge(TileKey key, int side) {
  const ShownTile* tile = tiles_.find(key);
  if (tile == nullptr) return;
  if (tile->is_leaf) {
    doubtful_.push_back(key);
    return;
  }
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    if ((side < 2 ? quadrant % 2 : quadrant / 2) == side % 2)
      note_edge(child_of(key, quadrant), side);
  }
}

TileMorph Morphs::morph_of(TileKey leaf, const ShownTile& tile) const {
  TileMorph morph{as_told(tile.morph)};
  for (int side = 0; side < 4; ++side) {
    morph.edges[side] = morph.inside;
    for (int coarser = 0; coarser <= max_level_step; ++coarser) {
      const ShownTile* other =
          tiles_.find(ancestor_of(neighbour_of(leaf, side), leaf.level + coarser));
      if (other == nullptr) continue;
      if (other->is_leaf) {
        morph.edges[side] =
            std::max(morph.inside, static_cast<float>(coarser) + as_told(other->morph));
      }
      break;
    }
  }
  return morph;
}

std::size_t Morphs::tell(MeshHost& host) {
  std::size_t told = 0;
  for (const TileKey key : changed_) {
    doubtful_.push_back(key);
    for (int side = 0; side < 4; ++side) note_edge(neighbour_of(key, side), side ^ 1);
  }
  changed_.clear();
  sort_tiles(doubtful_);
  for (const TileKey key : doubtful_) {
    const ShownTile* tile = tiles_.find(key);
    if (tile == nullptr || tile->bytes == 0) continue;
    const TileMorph morph = morph_of(key, *tile);
    if (morph == tile->told) continue;
    host.morph(key, tiles_[key].told = morph);
    ++told;
  }
  doubtful_.clear();
  return told;
}

}  // namespace berm
