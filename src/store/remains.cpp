#include "store/remains.hpp"

namespace berm {

Remains::Tiles Remains::tiles_of(const Hash& map,
                                 const std::function<bool(const Hash&)>& is_sound) const {
  Tiles tiles;
  TileMap::read_remains(*blobs_, map, [&](const Square& square, const PlaneRef* tile) {
    if (tile != nullptr && is_sound(tile->hash)) {
      tiles.sound.push_back(
          {square.corner, PlaneRef{tile->hash, tile->range, pool_->hold_saved(tile->hash)}});
    } else {
      tiles.gaps.push_back(square.tiles());
    }
  });
  return tiles;
}

Remains::Tiles Remains::planes_of(const Hash& map) const {
  return tiles_of(map, [&](const Hash& hash) { return bool(blobs_->plane(hash)); });
}

Remains::Tiles Remains::tile_records_of(const Hash& map) const {
  return tiles_of(map, [&](const Hash& hash) { return bool(blobs_->record(hash)); });
}

void Remains::lose(const std::string& what, std::span<const TileBox> gaps) {
  for (const TileBox& gap : gaps) {
    const auto [min, max] = gap;
    if (gap.columns() == Square::whole().tiles().columns()) {
      lose("all " + what);
    } else if (min == max) {
      lose(fmt::format("{} in tile {},{}", what, min.x, min.y));
    } else {
      lose(fmt::format("{} in tiles {},{} to {},{}", what, min.x, min.y, max.x, max.y));
    }
  }
}

}  // namespace berm
