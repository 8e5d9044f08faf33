// After an edit, each resident tile that it touched is built for the new state before that is
// published, so that no reader finds a tile gone. Where only sculpting differs and no feature is
// near, the old tile is changed in a copy, with nothing generated.

#include "world/view.hpp"

#include <map>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "ground/planes.hpp"
#include "sculpt/offsets.hpp"
#include "world/queries/line_finder.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

bool has_cover(const Content& content) {
  return !content.channels.empty() &&
         content.channels.rbegin()->first.kind == ChannelKey::Kind::cover;
}

/// A resident tile whose cache key an edit may have changed.
struct Stale {
  TileKey key;
  /// Holds all of its posts that may differ. Nothing if only its neighbour changed, and not on the
  /// border that they share.
  std::optional<PostBox> differing;
};

std::vector<Stale> find_stale(const TileCache& cache, std::span<const TouchedTile> changed) {
  std::map<TileKey, std::optional<PostBox>, TileKeyOrder> found;
  const std::uint32_t levels = cache.levels();
  for (int level = 0; levels >> level != 0; ++level) {
    if ((levels >> level & 1U) == 0) continue;
    for (const TouchedTile& touched : changed) {
      // A tile also has the first posts of its neighbours to the north and east.
      const auto [x, y, its_level] = ancestor_of(touched.key, level);
      for (const TileKey key :
           {TileKey{x, y, level}, {x - 1, y, level}, {x, y - 1, level}, {x - 1, y - 1, level}}) {
        if (!cache.holds(key)) continue;
        std::optional<PostBox>& differing = found[key];
        const PostBox box = level > 0 ? box_of(key) : shared(box_of(key), touched.box);
        if (!is_empty(box)) differing = joined(differing.value_or(box), box);
      }
    }
  }
  std::vector<Stale> stale;
  stale.reserve(found.size());
  for (const auto& [key, differing] : found) stale.push_back({key, differing});
  return stale;
}

bool differ_in_sculpt_alone(const Content& before, const Content& after) {
  const auto others = [](const Content& content) {
    auto channels = content.channels;
    channels.erase({ChannelKey::Kind::sculpt});
    return channels;
  };
  return before.features.digest() == after.features.digest() && others(before) == others(after) &&
         !has_cover(after);
}

/// A tile of the natural ground with other offsets, which saves generating it again. Null if it has
/// a void, or would have.
Result<std::shared_ptr<const Tile>> resculpted(const Tile& old, TileKey key,
                                               const PostBox& differing, const Content& before,
                                               const Content& after) {
  if (!old.is_whole()) return nullptr;
  const Window window = key.level > 0 ? window_of(key) : window_of(differing);
  std::vector<std::int32_t> heights(window.size());
  std::vector<std::int32_t> offsets(window.size());
  copy_shared(window_of(key), old.posts.data(), window, heights.data());
  BERM_TRY(before.channel({ChannelKey::Kind::sculpt})->read(window, offsets));
  subtract_offsets(offsets, heights);
  BERM_TRY(after.channel({ChannelKey::Kind::sculpt})->read(window, offsets));
  add_offsets(offsets, heights);
  const auto tile = std::make_shared<Tile>(old);
  copy_shared(window, heights.data(), window_of(key), tile->posts.data());
  tile->measure();
  return tile->range.low == void_floor ? nullptr : tile;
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
  const bool is_sculpted = differ_in_sculpt_alone(before, after);
  const auto rebuilt = [&](const Tile& old, TileKey key, const PostBox& differing,
                           const SurfaceSource& source) {
    if (is_sculpted && !has_features_in(after, box_of(key))) {
      auto tile = resculpted(old, key, differing, before, after);
      if (!tile || *tile) return tile;
    }
    return Tile::build(source, key);
  };
  return parallel_for(host_.executor, keys.size(), [&](std::size_t index) -> Result<void> {
    const auto [key, differing] = keys[index];
    for (const auto& [old_source, new_source] : surfaces) {
      const Hash was = old_source->cache_key(key);
      const Hash now = new_source->cache_key(key);
      const std::shared_ptr<const Tile> old = cache_.find(was);
      // Another thread may load or drop either tile at any moment, so each is looked for once.
      const std::shared_ptr<const Tile> known = old && differing ? cache_.find(now) : old;
      const auto successor =
          old && differing && !known ? rebuilt(*old, key, *differing, *new_source) : known;
      BERM_TRY(successor);
      cache_.replace(key, was, now, *successor);
    }
    return {};
  });
}

void Residency::note(const Error& error) {
  {
    const std::scoped_lock lock(mutex_);
    latest_ = error;
    ++failures_;
    if (!damage_ && error.code == ErrorCode::damaged) damage_ = error;
    if (!status_) return;
    status_ = error;
  }
  if (host_.log) host_.log(error.message);
}

Result<void> Residency::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

Result<void> Residency::checked(const std::function<void()>& queries) const {
  const std::uint64_t before = failures_;
  queries();
  const std::scoped_lock lock(mutex_);
  if (damage_) return *damage_;
  return failures_ != before ? latest_ : Result<void>();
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

const StructureRays& View::structure_rays() const {
  return *structure_rays_.made([&] {
    return std::make_unique<const StructureRays>(content(), residency_->host().memory / 4);
  });
}

const LineFinder& View::line_finder() const {
  return *line_finder_.made([&] {
    return std::make_shared<const LineFinder>(content().features, residency_->host().memory / 4);
  });
}

const ResidentSurface& View::water() const {
  const auto make = [&] {
    return std::make_unique<const OwnedSurface>(content(), Surface::water, residency_->cache());
  };
  return water_.made(make)->resident;
}

}  // namespace berm
