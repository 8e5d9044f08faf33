// A swap is handed over in the order that loses least if the host fails: first the tiles of new
// keys, which can simply be removed again; then those that replace one of the same key; and only
// then are the others removed.

#include "stream/delivered_tiles.hpp"

#include "base/try.hpp"
#include "ground/queries.hpp"

namespace berm {

DeliveredTiles::~DeliveredTiles() {
  for (const auto& [key, node] : nodes_) {
    if (node.bytes > 0) host_.remove(key);
  }
}

Result<void> DeliveredTiles::prepare_next(Swap& swap) {
  if (const auto& made = swap.jobs[swap.prepared]->made) BERM_TRY(host_.prepare(*made));
  ++swap.prepared;
  return {};
}

void DeliveredTiles::abandon(Swap& swap) {
  for (const auto& job : std::span(swap.jobs).first(std::exchange(swap.prepared, 0))) {
    if (job->made) host_.abandon(job->made->key);
  }
}

bool DeliveredTiles::has_morphed_for(const Swap& swap) {
  bool has_morphed = true;
  for (const auto& [key, state] : swap.states) {
    const ShownTile* node = nodes_.find(key);
    if (!swap.is_gradual || node == nullptr || !node->is_leaf || state == LodQuadtree::State::leaf)
      continue;
    has_morphed = morphs_.aim(key, state == LodQuadtree::State::absent ? 1 : 0) && has_morphed;
  }
  return has_morphed;
}

std::size_t DeliveredTiles::growth_by(const Swap& swap) const {
  std::size_t going = 0;
  for (const auto& [key, state] : swap.states) {
    if (const ShownTile* node = nodes_.find(key)) going += node->bytes;
  }
  return swap.bytes - std::min(swap.bytes, going);
}

Result<void> DeliveredTiles::show(Swap& swap, const Snapshot& shown) {
  BERM_TRY(hand_over(swap, shown));
  record(swap);
  return {};
}

void DeliveredTiles::tell_morphs() {
  sent_bytes_ += morphs_.tell(host_) * (sizeof(TileKey) + sizeof(TileMorph));
}

bool DeliveredTiles::has(TileKey key) const {
  const ShownTile* node = nodes_.find(key);
  return node != nullptr && node->bytes > 0;
}

Result<void> DeliveredTiles::create(const TileJob& job) {
  BERM_TRY(host_.create(*job.made));
  ++tiles_;
  ++created_;
  bytes_ += job.bytes;
  sent_bytes_ += job.bytes;
  events_.push_back({TileEvent::Kind::ready, job.made->key, job.made->area});
  return {};
}

void DeliveredTiles::remove(TileKey key, std::size_t bytes) {
  host_.remove(key);
  --tiles_;
  bytes_ -= bytes;
  events_.push_back({TileEvent::Kind::removed, key, area_of(grid_, box_of(key))});
}

Result<void> DeliveredTiles::hand_over(Swap& swap, const Snapshot& shown) {
  std::vector<const TileJob*> jobs;
  for (const bool replaces : {false, true}) {
    for (const auto& job : swap.jobs) {
      if (job->made && has(job->made->key) == replaces) jobs.push_back(job.get());
    }
  }
  for (std::size_t count = 0; count < jobs.size(); ++count) {
    const TileKey key = jobs[count]->made->key;
    if (has(key)) remove(key, nodes_[key].bytes);
    Result<void> created = create(*jobs[count]);
    if (created) continue;

    for (const TileJob* job : std::span(jobs).subspan(count)) host_.abandon(job->made->key);
    swap.prepared = 0;
    for (const TileJob* job : std::span(jobs).first(count)) remove(job->made->key, job->bytes);
    for (const TileJob* job : std::span(jobs).first(count + 1)) {
      if (has(job->made->key)) restore(job->made->key, shown);
    }
    return created;
  }
  return {};
}

void DeliveredTiles::restore(TileKey key, const Snapshot& shown) {
  ShownTile& node = nodes_[key];
  TileJob job(node.order, shown, recipe_);
  job.perform();
  const bool is_prepared = job.made && host_.prepare(*job.made);
  node.is_lost = !is_prepared || !create(job);
  if (is_prepared && node.is_lost) host_.abandon(key);
  node.bytes = node.is_lost ? 0 : job.bytes;
  node.told = {};
  node.content_until = -1;
  if (has_morphs()) morphs_.note_rebuilt(key);
}

void DeliveredTiles::record(const Swap& swap) {
  for (const auto& job : swap.jobs) record(*job, swap.is_gradual);
  for (const auto& [key, state] : swap.states) {
    if (state == LodQuadtree::State::leaf) continue;
    ShownTile& node = nodes_[key];
    if (node.bytes > 0) remove(key, node.bytes);
    leaves_ -= node.is_leaf ? 1 : 0;
    node = {.area = area_of(grid_, box_of(key)), .shape = node.shape};
    if (state == LodQuadtree::State::absent) nodes_.erase(key);
    // The tiles in its place tell the neighbours, unless it was a root.
    if (has_morphs() && key.level == top_level_) morphs_.note_change(key);
  }
}

void DeliveredTiles::record(const TileJob& job, bool is_gradual) {
  const TileKey key = job.order.tile.key;
  const bool is_from_a_split = nodes_.find(key) == nullptr;
  ShownTile& node = nodes_[key];
  node.content_until = -1;
  if (job.only_measures) {
    if (node.shape) node.shape->demands = job.shape.demands;
    return;
  }
  if (!job.made && node.bytes > 0) remove(key, node.bytes);
  const ShownTile was = node;
  node = {.area = area_of(grid_, box_of(key)),
          .shape = job.shape,
          .is_leaf = true,
          .bytes = job.bytes,
          .order = job.order};
  leaves_ += was.is_leaf ? 0 : 1;
  if (!has_morphs()) return;
  if (was.is_leaf) {
    std::tie(node.morph, node.morph_goal, node.is_morphing) =
        std::tie(was.morph, was.morph_goal, was.is_morphing);
    morphs_.note_rebuilt(key);
  } else {
    node.morph = is_gradual && is_from_a_split ? 1 : 0;
    morphs_.aim(key, 0);
    morphs_.note_change(key);
  }
}

std::optional<TileKey> DeliveredTiles::tile_at(Vec2 point) const {
  if (!within_limits(point)) return std::nullopt;
  const TileKey finest = tile_of({floor_to_int((point.x - grid_.origin.x) / grid_.spacing),
                                  floor_to_int((point.y - grid_.origin.y) / grid_.spacing)});
  for (int level = 0; level <= top_level_; ++level) {
    if (has(ancestor_of(finest, level))) return ancestor_of(finest, level);
  }
  return std::nullopt;
}

}  // namespace berm
