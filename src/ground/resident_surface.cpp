#include "ground/resident_surface.hpp"

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {

ResidentSurface::ResidentSurface(const Grid& grid, const SurfaceSource& source, TileCache& cache)
    : grid_(grid), posts_per_metre_(1 / grid.spacing), source_(source), cache_(cache) {}

ResidentSurface::~ResidentSurface() { cache_.unpin(pins_); }

std::shared_ptr<const Tile> ResidentSurface::find(TileKey key) const {
  // A pinned tile needs no owner.
  if (const Tile* pinned = key.level == 0 ? peek(key) : nullptr)
    return {std::shared_ptr<void>(), pinned};
  if (!cache_.holds(key)) return nullptr;
  const Hash cache_key = cache_key_of(key);
  std::shared_ptr<const Tile> tile = cache_.find(cache_key);
  if (tile) admit(key, cache_key);
  return tile;
}

Result<std::shared_ptr<const Tile>> ResidentSurface::fetch(TileKey key) const {
  if (std::shared_ptr<const Tile> resident = find(key)) return resident;
  const auto built = Tile::build(source_, key);
  BERM_TRY(built);
  return adopt(key, *built);
}

std::shared_ptr<const Tile> ResidentSurface::adopt(TileKey key,
                                                   std::shared_ptr<const Tile> built) const {
  const Hash cache_key = cache_key_of(key);
  std::shared_ptr<const Tile> tile = cache_.insert(key, cache_key, std::move(built));
  admit(key, cache_key);
  return tile;
}

bool ResidentSurface::shares_tiles_with(const ResidentSurface& other, const Area& area) const {
  const auto cell_at = [&](Vec2 point) {
    const Vec2 posts = (point - grid_.origin) * posts_per_metre_;
    return Post{floor_to_int(posts.x), floor_to_int(posts.y)};
  };
  const TileBox tiles = tiles_owning({cell_at(area.min), cell_at(area.max)});
  for (std::int64_t index = 0; index < tiles.count(); ++index) {
    const std::shared_ptr<const Tile> own = find(tiles[index]);
    if (!own || own != other.find(tiles[index])) return false;
  }
  return true;
}

Hash ResidentSurface::cache_key_of(TileKey key) const {
  if (key.level == 0 && refusals_.load(std::memory_order_relaxed) > 0) {
    const std::scoped_lock lock(mutex_);
    const auto& [tag, known] = refused_keys_[index_of(key) % refused_key_count];
    if (tag == tag_of(key)) return known;
  }
  return source_.cache_key(key);
}

void ResidentSurface::admit(TileKey key, const Hash& cache_key) const {
  if (key.level > 0) return;
  Slot& slot = slots_[index_of(key)];
  const std::scoped_lock lock(mutex_);
  const bool vacant = slot.tag.load(std::memory_order_relaxed) == 0;
  const Tile* tile = vacant ? cache_.pin(cache_key) : nullptr;
  if (tile == nullptr) {
    refused_keys_.resize(refused_key_count);
    refused_keys_[index_of(key) % refused_key_count] = {tag_of(key), cache_key};
    if (!worn()) ++refusals_;
    return;
  }
  pins_.push_back(cache_key);
  slot.tile = tile;
  slot.tag.store(tag_of(key), std::memory_order_release);
}

}  // namespace berm
