#include "stream/delivered_tiles.hpp"

#include "base/try.hpp"
#include "ground/queries.hpp"

namespace berm {

Result<void> TileJob::run() {
  const View& view = View::of(ground);
  const TileKey key = order.tile.key;
  if (view.source().range(box_of(key)).empty()) return {};
  Result<Mesh> mesh = ground.mesh(order.tile, settings);
  BERM_TRY(mesh);
  made = {key, area_of(ground.grid(), box_of(key)), std::move(*mesh), order.wants_collider};
  if (!is_measured) return {};
  const Result<Shape> measured = measure(view, key);
  BERM_TRY(measured);
  shape = *measured;
  return {};
}
namespace {

std::size_t bytes_of(const Mesh& mesh) {
  const auto sum = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
  return sum(mesh.positions, mesh.normals, mesh.indices, mesh.classes, mesh.paint, mesh.context);
}

}  // namespace

DeliveredTiles::~DeliveredTiles() {
  for (const auto& [key, node] : nodes_) {
    if (node.bytes > 0) host_.remove(key);
  }
}

Result<void> DeliveredTiles::show(Swap& swap) {
  for (std::size_t i = 0; i < swap.states.size() && !swap.has_removed; ++i) {
    const auto [key, state] = swap.states[i];
    Node& node = nodes_[key];
    node.area = area_of(grid_, box_of(key));
    node.is_leaf = state == LodQuadtree::State::leaf;
    if (node.bytes > 0) {
      --tiles_;
      bytes_ -= std::exchange(node.bytes, 0);
      events_.push_back({TileEvent::Kind::removed, key, node.area});
      host_.remove(key);
    }
    if (state == LodQuadtree::State::absent) nodes_.erase(key);
  }
  swap.has_removed = true;
  for (; swap.shown < swap.jobs.size(); ++swap.shown) {
    const TileJob& job = *swap.jobs[swap.shown];
    Node& node = nodes_[job.order.tile.key];
    node.order = job.order;
    if (job.is_measured) node.shape = job.shape;
    if (!job.made) continue;
    BERM_TRY(host_.create(*job.made));
    ++tiles_;
    ++created_;
    bytes_ += node.bytes = bytes_of(job.made->mesh);
    events_.push_back({TileEvent::Kind::ready, job.made->key, node.area});
  }
  return {};
}

std::optional<TileKey> DeliveredTiles::tile_at(Vec2 point, int top) const {
  if (!within_limits(point)) return std::nullopt;
  const TileKey finest = tile_of({floor_to_int((point.x - grid_.origin.x) / grid_.spacing),
                                  floor_to_int((point.y - grid_.origin.y) / grid_.spacing)});
  for (int level = 0; level <= top; ++level) {
    const Node* node = nodes_.find(ancestor_of(finest, level));
    if (node != nullptr && node->bytes > 0) return ancestor_of(finest, level);
  }
  return std::nullopt;
}

}  // namespace berm
