#include "stream/tile_job.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "mesh/river_mesh.hpp"
#include "mesh/tile_images.hpp"
#include "mesh/tile_mesh.hpp"
#include "mesh/water_mesh.hpp"
#include "stream/colliders.hpp"
#include "stream/tile_structures.hpp"
#include "world/materials.hpp"
#include "world/population.hpp"
#include "world/queries/instance_batches.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Lowers a tile's share until no more than `most` of its foliage is left.
void thin_to(std::size_t most, StreamedTile& tile) {
  std::size_t count = 0;
  for (const InstanceBatch& batch : tile.instances) count += batch.ids.size();
  if (count <= most) return;
  // Ranks are spread evenly.
  tile.instance_share *= static_cast<double>(most) / static_cast<double>(count);
  for (InstanceBatch& batch : tile.instances) {
    InstanceBatch kept{batch.type, batch.origin};
    for (std::size_t i = 0; i < batch.ids.size(); ++i) {
      if (batch.ranks[i] >= tile.instance_share) continue;
      kept.ids.push_back(batch.ids[i]);
      kept.transforms.push_back(batch.transforms[i]);
      kept.ranks.push_back(batch.ranks[i]);
    }
    batch = std::move(kept);
  }
  std::erase_if(tile.instances, [](const InstanceBatch& batch) { return batch.ids.empty(); });
}

Result<void> add_water(const Content& content, const TilePosts& posts, StreamedTile& tile) {
  const auto wet = bare_features_of(content.features.wet_near(tile.area));
  BERM_TRY(wet);
  const std::vector<const Watercourse*> rivers = watercourses_among(*wet);
  const bool has_ribbons = tile.key.level > 0 && !rivers.empty();
  const FeatureStack none;
  Result<WaterMesh> water = mesh_water(
      *Waters(has_ribbons ? none : content.features, content.waters, content.grid).surface(),
      content.grid, posts);
  BERM_TRY(water);
  tile.water = std::move(*water);
  if (has_ribbons) {
    add_river_ribbons(rivers, content.grid, posts, tile.water);
  } else {
    add_flow(rivers, content.grid.spacing, tile.water);
  }
  return {};
}

Result<void> add_ground(const TileJob& job, const TilePosts& posts, StreamedTile& tile) {
  const View& view = View::of(job.ground);
  const SceneParts& parts = job.recipe.parts;
  if (parts.ground == GroundForm::images) tile.images = images_of(job.ground.grid(), posts);
  if (parts.ground == GroundForm::meshes) {
    Result<Mesh> mesh =
        mesh_tile(view.source(), job.ground.grid(), posts, job.order.tile, job.recipe.mesh);
    BERM_TRY(mesh);
    tile.mesh = std::move(*mesh);
    if (job.recipe.mesh.materials)
      tile.mesh.materials = material_rule_of(view.content()).materials_on(job.ground.grid(), posts);
  }
  return parts.water ? add_water(view.content(), posts, tile) : Result<void>();
}

Result<void> add_instances(const TileJob& job, const TilePosts& posts, StreamedTile& tile) {
  tile.instance_share =
      instance_share_of(job.ground.grid(), tile.key, job.recipe.parts, job.order.thickening);
  const View& view = View::of(job.ground);
  if (tile.instance_share == 0 || !is_populated(view.content())) return {};
  // A cache of its own, with the ground that was just read, saves making that again, and leaves the
  // world's resident tiles to its queries.
  TileCache cache(std::size_t{1} << 20U);
  cache.insert(tile.key, view.source().cache_key(tile.key), posts.as_resident());
  const Result<const Content*> content = view.whole_content();
  BERM_TRY(content);
  auto batches = batches_on(**content, cache, tile.key, tile.instance_share);
  BERM_TRY(batches);
  tile.instances = std::move(*batches);
  thin_to(job.recipe.most_instances, tile);
  return {};
}

Result<void> add_structures_and_colliders(const TileJob& job, const TilePosts& posts,
                                          StreamedTile& tile) {
  const View& view = View::of(job.ground);
  const bool is_shown = has_structures(job.ground.grid(), tile.key, job.recipe.parts);
  const bool is_solid = tile.wants_collider && job.recipe.parts.colliders;
  if (!is_shown && !is_solid) return {};
  Result<std::vector<Structure>> structures = structures_on(view.content(), posts);
  BERM_TRY(structures);
  if (is_solid) {
    const Result<Mesh> whole =
        mesh_tile(view.source(), job.ground.grid(), posts, {tile.key}, {.normals = false});
    BERM_TRY(whole);
    tile.colliders = colliders_of(*whole, *structures);
  }
  if (is_shown) tile.structures = std::move(*structures);
  return {};
}

template <class... Arrays>
std::size_t bytes_in(const Arrays&... arrays) {
  return (std::span(arrays).size_bytes() + ...);
}

std::size_t bytes_of(std::span<const Collider> colliders) {
  std::size_t bytes = 0;
  for (const Collider& collider : colliders)
    bytes += bytes_in(collider.positions, collider.indices);
  return bytes;
}

}  // namespace

Result<void> TileJob::run() {
  const View& view = View::of(ground);
  const TileKey key = order.tile.key;
  const Demands demands = demands_of(view.content(), key, recipe.parts);
  shape.demands = demands;
  if (only_measures) return {};
  const HeightRange bounds = view.source().range(box_of(key));
  if (bounds.empty()) return {};
  const auto read = TilePosts::read(
      view.source(), key, recipe.parts.ground == GroundForm::images || recipe.mesh.materials);
  BERM_TRY(read);
  const TilePosts& posts = **read;
  const bool is_walled = has_structures(ground.grid(), key, recipe.parts);
  shape = shape_of(ground.grid(), key, bounds, posts.heights,
                   is_walled ? std::span(posts.cells) : std::span<const CellState>(), 1);
  shape.demands = demands;
  const bool has_ground = recipe.parts.ground != GroundForm::none;
  if (!has_ground) shape.roughness = 0;

  auto tile =
      std::make_unique<StreamedTile>(StreamedTile{.key = key,
                                                  .area = area_of(ground.grid(), box_of(key)),
                                                  .wants_collider = order.wants_collider,
                                                  .low = to_metres(shape.range.low),
                                                  .high = to_metres(shape.range.high),
                                                  .error = shape.error(),
                                                  .snapshot = &ground});
  BERM_TRY(add_ground(*this, posts, *tile));
  // Ground whose scenery cannot be read is still given, with the error.
  Result<void> dressed;
  if (!order.is_bare) dressed = add_structures_and_colliders(*this, posts, *tile);
  if (!order.is_bare && dressed) dressed = add_instances(*this, posts, *tile);
  bytes = bytes_of(*tile);
  if (bytes > 0) made = std::move(tile);
  return dressed;
}

std::size_t bytes_of(const StreamedTile& tile) {
  const Mesh& mesh = tile.mesh;
  const TileImages& images = tile.images;
  std::size_t bytes = bytes_in(mesh.positions, mesh.normals, mesh.indices, mesh.classes, mesh.paint,
                               mesh.context, mesh.materials) +
                      bytes_in(images.heights, images.normals, images.classes, images.holes,
                               images.layers, images.paint, images.earthworks) +
                      bytes_in(tile.water.positions, tile.water.indices, tile.water.flow) +
                      bytes_of(tile.colliders);
  for (const InstanceBatch& batch : tile.instances)
    bytes += bytes_in(batch.ids, batch.transforms, batch.ranks);
  for (const Structure& part : tile.structures)
    bytes += bytes_in(part.positions, part.normals, part.indices, part.uvs);
  return bytes;
}

std::size_t bytes_of(const StreamedChunk& chunk) {
  std::size_t bytes = bytes_of(chunk.colliders);
  for (const std::optional<BlockMesh>* held : {&chunk.meshes.still, &chunk.meshes.animated}) {
    if (!*held) continue;
    const BlockMesh& mesh = **held;
    bytes += bytes_in(mesh.positions, mesh.normals, mesh.uvs, mesh.textures, mesh.types, mesh.light,
                      mesh.indices);
  }
  return bytes;
}

}  // namespace berm
