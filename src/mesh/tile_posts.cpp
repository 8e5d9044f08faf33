#include "mesh/tile_posts.hpp"

#include "base/try.hpp"
#include "ground/planes.hpp"
#include "ground/quad.hpp"

namespace berm {

Result<std::unique_ptr<const TilePosts>> TilePosts::read(const SurfaceSource& source, TileKey key,
                                                         bool with_earthworks) {
  auto posts = std::make_unique_for_overwrite<TilePosts>();
  posts->key = key;
  BERM_TRY(with_earthworks ? source.read_worked_tile(key, posts->heights, posts->cells,
                                                     posts->paint, posts->earthworks)
                           : source.read_tile(key, 1, posts->heights, posts->cells, posts->paint));
  posts->range = range_of(posts->heights);
  posts->is_whole = !has_no_data(posts->heights);
  return std::unique_ptr<const TilePosts>(std::move(posts));
}

bool TilePosts::is_solid(int x, int y) const {
  return Quad::at(post(x, y), bordered_posts).whole() && !cell(x, y).hole();
}

std::int32_t TilePosts::datum() const {
  // Up to here a float holds a height to half a millimetre.
  constexpr std::int32_t float_reach_mm = 8'192'000;
  if (range.empty() || std::max(-range.low, range.high) <= float_reach_mm) return 0;
  return static_cast<std::int32_t>(
             round_to_int((range.low / 2.0 + range.high / 2.0) / float_reach_mm)) *
         float_reach_mm;
}

std::shared_ptr<const Tile> TilePosts::as_resident() const {
  const auto tile = std::make_shared<Tile>();
  copy_shared(grown(window_of(key), 1), heights.data(), window_of(key), tile->posts.data());
  if (!cells.empty()) {
    tile->cells.resize(own_window_of(key).size());
    copy_shared(grown(own_window_of(key), 1), cells.data(), own_window_of(key), tile->cells.data());
  }
  tile->paint = paint;
  tile->measure();
  return tile;
}

Vec3 TilePosts::origin(const Grid& grid) const {
  const Vec2 corner = position_of(grid, box_of(key).min);
  return {corner.x, corner.y, to_metres(datum())};
}

}  // namespace berm
