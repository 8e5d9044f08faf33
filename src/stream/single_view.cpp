// A scene with no ticks: its tiles and chunks are built a batch at a time on the executor, and
// handed over in order.

#include <algorithm>

#include <berm/stream.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "mesh/tile_mesh.hpp"
#include "stream/colliders.hpp"
#include "stream/morphs.hpp"
#include "stream/select.hpp"
#include "stream/tile_job.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr std::size_t tiles_at_once = 32;
constexpr std::size_t chunks_at_once = 256;

/// Smaller blocks, in pixels, have no ambient occlusion, which lets more of their faces merge.
constexpr double least_occluded_pixels = 1.5;

/// What is this far out of the picture, in metres, may still throw a shadow or lean into it.
constexpr double view_margin = 60;

Result<void> give_tiles(const Snapshot& ground, std::span<const Order> orders,
                        const TileRecipe& recipe, MeshHost& host, const Progress& progress) {
  // Each tile is freed by the thread that makes the next in its place, so the heap stays as it is.
  std::vector<std::unique_ptr<TileJob>> jobs;
  for (std::size_t first = 0; first < orders.size(); first += tiles_at_once) {
    jobs.resize(std::min(tiles_at_once, orders.size() - first));
    BERM_TRY(parallel_for(View::of(ground).executor(), jobs.size(), [&](std::size_t index) {
      jobs[index] = std::make_unique<TileJob>(orders[first + index], ground, recipe);
      return jobs[index]->run();
    }));
    for (std::size_t index = 0; index < jobs.size(); ++index) {
      BERM_TRY(report(progress,
                      static_cast<double>(first + index) / static_cast<double>(orders.size())));
      if (!jobs[index]->made) continue;
      BERM_TRY(host.prepare(*jobs[index]->made));
      BERM_TRY(host.create(*jobs[index]->made));
      const MeshTile& tile = orders[first + index].tile;
      if (recipe.parts.ground == GroundForm::images && tile.coarser != std::array<int, 4>{})
        host.morph(tile.key, morph_at_rest(tile));
    }
  }
  return {};
}

Area area_for(const Snapshot& ground, const SingleViewSettings& settings) {
  const Vec2 eye = plan(settings.viewer.eye);
  const Area around =
      shared(grown({eye, eye}, StreamSettings().view_distance), grown(Area{}, limits::coordinate));
  return settings.area.value_or(ground.bounds().value_or(around));
}

Result<void> give_ground(const Snapshot& ground, MeshHost& host,
                         const SingleViewSettings& settings) {
  const auto selected =
      select_for(ground, area_for(ground, settings), settings.viewer, settings.parts);
  BERM_TRY(selected);
  const Eye eye(settings.viewer);
  std::vector<Order> orders;
  for (const auto& [tile, range] : *selected) {
    const Area area = area_of(ground.grid(), box_of(tile.key));
    const Vec3 low{area.min.x, area.min.y, to_metres(range.low)};
    const Vec3 high{area.max.x, area.max.y, to_metres(range.high)};
    // A bridge or a tunnel may be in sight where its ground is not.
    const bool is_seen = eye.sees((low + high) * 0.5, length(high - low) / 2 + view_margin) ||
                         View::of(ground).content().features.reaches(area);
    const Vec2 at = plan(settings.viewer.eye);
    const int thickening =
        thickening_for(ground.grid(), tile.key, settings.parts, length(nearest_in(area, at) - at));
    orders.push_back({.tile = tile,
                      .wants_collider = settings.parts.colliders && tile.key.level == 0,
                      .is_bare = !is_seen,
                      .thickening = thickening});
  }
  return give_tiles(ground, orders, {settings.parts}, host, settings.progress);
}

/// Each with its distance, from the nearest.
Result<std::vector<std::pair<double, ChunkKey>>> chunks_in_view(const Snapshot& world,
                                                                const Eye& eye) {
  const Result<std::vector<ChunkKey>> all = world.find_chunks();
  BERM_TRY(all);
  const BlockGrid& grid = world.block_set().grid;
  const double size = grid.size * chunk_blocks;
  std::vector<std::pair<double, ChunkKey>> chunks;
  for (const ChunkKey key : *all) {
    const Vec3 middle = grid.origin + Vec3{key.x + 0.5, key.y + 0.5, key.z + 0.5} * size;
    if (eye.sees(middle, 3 * size))
      chunks.emplace_back(length(middle - eye.viewer().eye) - size / 2, key);
  }
  std::ranges::sort(chunks);
  return chunks;
}

Result<void> give_blocks(const Snapshot& world, MeshHost& host,
                         const SingleViewSettings& settings) {
  const Eye eye(settings.viewer);
  const auto chunks = chunks_in_view(world, eye);
  BERM_TRY(chunks);
  const double occluded_within =
      world.block_set().grid.size / (eye.pixel() * least_occluded_pixels);
  std::size_t bytes = 0;
  for (std::size_t first = 0; first < chunks->size(); first += chunks_at_once) {
    std::vector<ChunkMeshes> batch(std::min(chunks_at_once, chunks->size() - first));
    BERM_TRY(parallel_for(
        View::of(world).executor(), batch.size(), [&](std::size_t index) -> Result<void> {
          const auto [distance, key] = (*chunks)[first + index];
          BlockMeshSettings how = settings.blocks;
          how.ambient_occlusion = how.ambient_occlusion && distance < occluded_within;
          Result<ChunkMeshes> meshes = world.block_meshes(key, how);
          BERM_TRY(meshes);
          batch[index] = std::move(*meshes);
          return {};
        }));
    for (std::size_t index = 0; index < batch.size(); ++index) {
      StreamedChunk chunk{(*chunks)[first + index].second, std::move(batch[index]), world};
      if (settings.parts.colliders) chunk.colliders = colliders_of(chunk.meshes);
      bytes += bytes_of(chunk);
      if (bytes > settings.block_memory) return {};
      if (chunk.meshes.still || chunk.meshes.animated) BERM_TRY(host.create_chunk(chunk));
    }
  }
  return {};
}

}  // namespace

Result<void> stream_tiles(const Snapshot& ground, std::span<const MeshTile> tiles, MeshHost& host,
                          const Progress& progress, const SceneParts& parts,
                          const MeshSettings& mesh) {
  BERM_TRY(validate(parts));
  std::vector<Order> orders;
  for (const MeshTile& tile : tiles) {
    BERM_TRY(validate(tile));
    orders.push_back({.tile = tile,
                      .wants_collider = parts.colliders && tile.key.level == 0,
                      .thickening = thickening_for(ground.grid(), tile.key, parts, 0)});
  }
  return give_tiles(ground, orders, {parts, mesh}, host, progress);
}

Result<void> stream_view(const Snapshot& ground, MeshHost& host,
                         const SingleViewSettings& settings) {
  BERM_TRY(validate(settings.viewer));
  BERM_TRY(validate(settings.parts));
  if (ground.has_ground()) BERM_TRY(give_ground(ground, host, settings));
  return settings.block_memory > 0 ? give_blocks(ground, host, settings) : Result<void>();
}

}  // namespace berm
