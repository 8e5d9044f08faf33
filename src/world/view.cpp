#include "world/view.hpp"

#include <map>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

bool has_cover(const Content& content) {
  return !content.channels.empty() &&
         content.channels.rbegin()->first.kind == ChannelKey::Kind::cover;
}

/// A resident tile whose stamp an edit may have changed.
struct Stale {
  TileKey key;
  /// False if only its neighbour changed, and not on the border that they share.
  bool differs;
};

std::vector<Stale> find_stale(const TileCache& cache, std::span<const TouchedTile> changed) {
  std::map<TileKey, bool, TileKeyOrder> found;
  const std::uint32_t levels = cache.levels();
  for (int level = 0; levels >> level != 0; ++level) {
    if ((levels >> level & 1U) == 0) continue;
    for (const TouchedTile& touched : changed) {
      // A tile also has the first posts of its neighbours to the north and east.
      const auto [x, y, its_level] = ancestor_of(touched.key, level);
      for (const TileKey key :
           {TileKey{x, y, level}, {x - 1, y, level}, {x, y - 1, level}, {x - 1, y - 1, level}}) {
        if (cache.holds(key))
          found[key] |= level > 0 || !is_empty(shared(box_of(key), touched.box));
      }
    }
  }
  std::vector<Stale> stale;
  stale.reserve(found.size());
  for (const auto& [key, differs] : found) stale.push_back({key, differs});
  return stale;
}

}  // namespace

Result<void> Residency::carry_over(const Content& before, const Content& after,
                                   std::span<const TouchedTile> changed) {
  const std::vector<Stale> keys = find_stale(cache_, changed);
  if (keys.empty()) return {};

  // The two share a tile where there is no cover, so the ground's own goes last and has the last
  // word.
  std::vector<std::array<std::unique_ptr<const SurfaceSource>, 2>> surfaces;
  for (const Surface surface : {Surface::top, Surface::modified}) {
    if (surface == Surface::modified || has_cover(before) || has_cover(after))
      surfaces.push_back({make_surface(before, surface), make_surface(after, surface)});
  }
  return parallel_for(host_.executor, keys.size(), [&](std::size_t index) -> Result<void> {
    const auto [key, differs] = keys[index];
    for (const auto& [old_source, new_source] : surfaces) {
      const Hash was = old_source->stamp(key);
      const Hash now = new_source->stamp(key);
      const std::shared_ptr<const Tile> old = cache_.find(was);
      const auto successor =
          old && differs && !cache_.find(now) ? Tile::build(*new_source, key) : old;
      BERM_TRY(successor);
      cache_.replace(key, was, now, *successor);
    }
    return {};
  });
}

void Residency::note(const Error& error) {
  {
    const std::scoped_lock lock(mutex_);
    if (!status_) return;
    status_ = error;
  }
  if (host_.log) host_.log(error.message);
}

Result<void> Residency::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

Snapshot View::make(std::shared_ptr<Residency> residency, std::shared_ptr<const State> state,
                    Surface surface) {
  return Snapshot(std::make_shared<const View>(std::move(residency), std::move(state), surface));
}

View::View(std::shared_ptr<Residency> residency, std::shared_ptr<const State> state,
           Surface surface)
    : residency_(std::move(residency)),
      state_(std::move(state)),
      surface_(surface),
      source_(make_surface(state_->content, surface)),
      resident_(state_->content.grid, *source_, residency_->cache()) {}

}  // namespace berm
