// A restricted quadtree: leaves that share a side differ by at most two levels. A split first
// splits any neighbour that would be too coarse, and a tile may not merge while a neighbour holds
// it open.

#include "stream/lod_quadtree.hpp"

#include <algorithm>
#include <array>

namespace berm {
namespace {

/// In the order of MeshTile::coarser.
constexpr std::array<std::array<int, 2>, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

}  // namespace

TileKey neighbour_of(TileKey key, int side) {
  return {key.x + sides[side][0], key.y + sides[side][1], key.level};
}

LodQuadtree::State LodQuadtree::state(TileKey key) const {
  const auto found = states_.find(key);
  return found == states_.end() ? State::absent : found->second;
}

void LodQuadtree::set(TileKey key, State state) {
  const State was = this->state(key);
  changes_.try_emplace(key, was);
  leaves_ = leaves_ + (state == State::leaf ? 1 : 0) - (was == State::leaf ? 1 : 0);
  if (state == State::absent) {
    states_.erase(key);
    if (key.level == top_) std::erase(roots_, key);
  } else {
    states_[key] = state;
    if (key.level == top_ && was == State::absent) roots_.push_back(key);
  }
}

std::optional<TileKey> LodQuadtree::leaf_over(TileKey key) const {
  for (; key.level <= top_; key = ancestor_of(key, key.level + 1)) {
    const State found = state(key);
    if (found == State::leaf) return key;
    if (found == State::split) break;
  }
  return std::nullopt;
}

void LodQuadtree::add_root(TileKey key) {
  set(key, State::leaf);
  open_as_needed(key);
}

void LodQuadtree::open_as_needed(TileKey key) {
  if (!is_held_open(key)) return;
  if (state(key) == State::leaf) split(key);
  for (int quadrant = 0; quadrant < 4; ++quadrant) open_as_needed(child_of(key, quadrant));
}

void LodQuadtree::split(TileKey leaf) {
  for (int side = 0; side < 4; ++side) {
    const TileKey across = neighbour_of(leaf, side);
    for (auto other = leaf_over(across); other && other->level - leaf.level >= max_level_step;
         other = leaf_over(across))
      split(*other);
  }
  set(leaf, State::split);
  for (int quadrant = 0; quadrant < 4; ++quadrant) set(child_of(leaf, quadrant), State::leaf);
}

bool LodQuadtree::is_held_open(TileKey key) const {
  if (key.level <= max_level_step) return false;
  constexpr int count = 1 << max_level_step;
  const auto place = [](int toward, int along) {
    return toward == 0 ? along : toward < 0 ? -1 : count;
  };
  for (const auto [east, north] : sides) {
    for (int along = 0; along < count; ++along) {
      if (state({key.x * count + place(east, along), key.y * count + place(north, along),
                 key.level - max_level_step}) == State::split)
        return true;
    }
  }
  return false;
}

void LodQuadtree::prune(TileKey key, State state) {
  for (int quadrant = 0; quadrant < 4 && this->state(key) == State::split; ++quadrant)
    prune(child_of(key, quadrant), State::absent);
  set(key, state);
}

MeshTile LodQuadtree::stitched(TileKey leaf) const {
  const auto coarser = [&](int east, int north) {
    const int levels =
        leaf_over({leaf.x + east, leaf.y + north, leaf.level}).value_or(leaf).level - leaf.level;
    // Only a tile across a corner, with no tile on either side of it, can be further off.
    return levels <= max_stitch ? levels : 0;
  };
  MeshTile tile{leaf};
  for (std::size_t side = 0; side < sides.size(); ++side)
    tile.coarser[side] = coarser(sides[side][0], sides[side][1]);
  for (int corner = 0; corner < 4; ++corner) {
    tile.coarser_at_corners[corner] =
        std::max({tile.coarser[corner % 2], tile.coarser[2 + corner / 2],
                  coarser(corner % 2 * 2 - 1, corner / 2 * 2 - 1)});
  }
  return tile;
}

}  // namespace berm
