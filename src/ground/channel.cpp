// A change is made to the map of level 0, and then carried up: every fourth value of each changed
// tile is copied into its parent, two levels coarser, until a level is left as it was.

#include "ground/channel.hpp"

#include <algorithm>
#include <tuple>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "ground/planes.hpp"

namespace berm {
namespace {

constexpr Plane zeros{};

/// Tiles of one stored level along the side of a tile of the next.
constexpr int tiles_per_parent = 4;
constexpr int share_of_parent = tile_cells / tiles_per_parent;

TileKey parent_of(TileKey key) { return {key.x >> 2, key.y >> 2}; }

/// Puts every fourth value of a tile in its place in its parent.
void copy_to_parent(const Plane& child, TileKey key, Plane& parent) {
  std::int32_t* corner = &parent[((key.y & 3) * tile_cells + (key.x & 3)) * share_of_parent];
  for (int y = 0; y < share_of_parent; ++y) {
    for (int x = 0; x < share_of_parent; ++x)
      corner[y * tile_cells + x] = child[(y * tile_cells + x) * tiles_per_parent];
  }
}

}  // namespace

Record Channel::record() const {
  Record record;
  record.links.reserve(maps_.size());
  for (const TileMap& map : maps_) record.links.push_back(map.hash());
  return record;
}

Result<Channel> Channel::load(const std::shared_ptr<const Archive>& archive, const Hash& hash,
                              std::shared_ptr<PlanePool> pool) {
  const Result<Record> record = archive->record(hash);
  BERM_TRY(record);
  Channel channel(std::move(pool));
  if (record->links.size() != channel.maps_.size()) return malformed("channel", hash);
  for (std::size_t index = 0; index < channel.maps_.size(); ++index) {
    const Result<TileMap> map = TileMap::load(archive, record->links[index], channel.pool_);
    BERM_TRY(map);
    channel.maps_[index] = *map;
  }
  return channel;
}

Result<void> Channel::save(Archive& archive) const {
  for (const TileMap& map : maps_) {
    BERM_TRY(map.save(archive));
  }
  BERM_TRY(archive.put(record()));
  return {};
}

Result<std::shared_ptr<const Plane>> Channel::plane(const Result<const PlaneRef*>& ref) const {
  BERM_TRY(ref);
  if (*ref == nullptr) return std::shared_ptr<const Plane>(std::shared_ptr<void>(), &zeros);
  return pool_->plane((*ref)->hash);
}

int Channel::stored_level(const Window& window) {
  return std::min(window.level, limits::level - 1) / level_step * level_step;
}

TileBox Channel::tiles_under(const Window& window) {
  return tiles_owning(box_of(window), stored_level(window));
}

bool Channel::touches(const Window& window) const {
  return !map_for(window).range(tiles_under(window)).empty();
}

Result<void> Channel::read(const Window& window, std::span<std::int32_t> out) const {
  return read_planes(*pool_, map_for(window), stored_level(window), window, 0, out);
}

void Channel::describe(const Window& window, ByteWriter& out) const {
  const Result<void> listed = map_for(window).for_each(
      tiles_under(window), [&](TileKey key, const PlaneRef& ref) { out.put(key, ref.hash); });
  // The whole map stands in for a damaged part, so that no sound tile is taken for this one.
  if (!listed) out.put(map_for(window).hash());
}

Result<std::optional<TileMap::Change>> Channel::change(TileKey key,
                                                       std::shared_ptr<const Plane> values,
                                                       HeightRange range) const {
  if (*values == zeros) return TileMap::Change{key, std::nullopt};
  const Hash hash = hash_of(*values);
  const Result<Hold> hold = pool_->add(hash, std::move(values));
  BERM_TRY(hold);
  return TileMap::Change{key, PlaneRef{hash, range, *hold}};
}

Result<std::vector<TileMap::Change>> Channel::coarsened(std::vector<TileMap::Change> changes,
                                                        const TileMap& coarse,
                                                        const Executor& executor) const {
  std::ranges::sort(changes, {}, [](const TileMap::Change& child) {
    return std::tuple(parent_of(child.key).y, parent_of(child.key).x);
  });
  std::vector<std::span<const TileMap::Change>> families;
  for (std::span<const TileMap::Change> rest = changes; !rest.empty();
       rest = rest.subspan(families.back().size())) {
    families.emplace_back(rest.begin(),
                          std::ranges::find_if(rest, [&](const TileMap::Change& child) {
                            return parent_of(child.key) != parent_of(rest.front().key);
                          }));
  }
  return changes_of(executor, families.size(),
                    [&](std::size_t index) -> Result<std::optional<TileMap::Change>> {
                      const TileKey key = parent_of(families[index].front().key);
                      const auto old = plane(coarse.find(key));
                      BERM_TRY(old);
                      const auto values = std::make_shared<Plane>(**old);
                      for (const TileMap::Change& child : families[index]) {
                        const auto fine = plane(child.plane ? &*child.plane : nullptr);
                        BERM_TRY(fine);
                        copy_to_parent(**fine, child.key, *values);
                      }
                      if (*values == **old) return std::nullopt;
                      return change(key, values);
                    });
}

Result<Channel> Channel::with(std::vector<TileMap::Change> changes,
                              const Executor& executor) const {
  Channel next = *this;
  for (std::size_t index = 0; index < maps_.size() && !changes.empty(); ++index) {
    if (index > 0) {
      auto coarse = coarsened(std::move(changes), maps_[index], executor);
      BERM_TRY(coarse);
      changes = std::move(*coarse);
    }
    if (changes.empty()) break;
    Result<TileMap> map = maps_[index].with(changes);
    BERM_TRY(map);
    next.maps_[index] = std::move(*map);
  }
  return next;
}

Result<std::vector<TileMap::Change>> changes_of(const Executor& executor, std::size_t count,
                                                const MakeChange& make, const Progress& progress) {
  std::vector<std::optional<TileMap::Change>> made(count);
  const auto job = [&](std::size_t index) -> Result<void> {
    auto change = make(index);
    BERM_TRY(change);
    made[index] = std::move(*change);
    return {};
  };
  BERM_TRY(parallel_for(executor, count, job, progress));
  return those_made(std::move(made));
}

std::vector<TileMap::Change> those_made(std::vector<std::optional<TileMap::Change>> made) {
  std::vector<TileMap::Change> changes;
  for (std::optional<TileMap::Change>& change : made) {
    if (change) changes.push_back(std::move(*change));
  }
  return changes;
}

}  // namespace berm
