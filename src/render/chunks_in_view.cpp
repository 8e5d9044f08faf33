#include "render/chunks_in_view.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/space.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr std::size_t most_block_triangles = 12'000'000;
constexpr std::size_t chunks_in_a_batch = 256;

/// Smaller blocks, in pixels, have no ambient occlusion, which lets more of their faces merge.
constexpr double least_occluded_pixels = 1.5;

/// Each with its distance, from the nearest.
std::vector<std::pair<float, ChunkKey>> chunks_in_view(const Snapshot& world,
                                                       std::span<const ChunkKey> all,
                                                       const Camera& camera) {
  const BlockGrid& grid = world.block_set().grid;
  const auto size = static_cast<float>(grid.size * chunk_blocks);
  const glm::mat4 sides = camera.sides();
  std::vector<std::pair<float, ChunkKey>> chunks;
  for (const ChunkKey key : all) {
    const glm::vec3 low =
        to_glm(grid.origin - camera.eye +
               Vec3{1.0 * key.x, 1.0 * key.y, 1.0 * key.z} * (grid.size * chunk_blocks));
    if (!is_outside(low - 2 * size, low + 3 * size, sides))
      chunks.emplace_back(DepthRange::of(low, low + size).nearest, key);
  }
  std::ranges::sort(chunks);
  return chunks;
}

}  // namespace

Result<void> stream_chunks_in_view(const Snapshot& world, const Camera& camera, int lines,
                                   MeshHost& host) {
  const Result<std::vector<ChunkKey>> all = world.find_chunks();
  BERM_TRY(all);
  const std::vector<std::pair<float, ChunkKey>> chunks = chunks_in_view(world, *all, camera);
  const double occluded_within =
      world.block_set().grid.size * lines / (2 * camera.spread.y * least_occluded_pixels);
  std::size_t triangles = 0;
  for (std::size_t first = 0; first < chunks.size() && triangles < most_block_triangles;
       first += chunks_in_a_batch) {
    std::vector<ChunkMeshes> batch(std::min(chunks_in_a_batch, chunks.size() - first));
    BERM_TRY(parallel_for(
        View::of(world).executor(), batch.size(), [&](std::size_t index) -> Result<void> {
          const auto [distance, key] = chunks[first + index];
          Result<ChunkMeshes> meshes =
              world.block_meshes(key, {.ambient_occlusion = distance < occluded_within});
          BERM_TRY(meshes);
          batch[index] = std::move(*meshes);
          return {};
        }));
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const StreamedChunk chunk{chunks[first + index].second, std::move(batch[index]), world};
      for (const auto* mesh : {&chunk.meshes.still, &chunk.meshes.animated})
        triangles += *mesh ? (*mesh)->indices.size() / 3 : 0;
      if (chunk.meshes.still || chunk.meshes.animated) BERM_TRY(host.create_chunk(chunk));
    }
  }
  return {};
}

}  // namespace berm
