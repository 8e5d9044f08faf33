#include "formats/export/block_parts.hpp"

#include <cmath>

#include <cpl_vsi.h>
#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "blocks/lattice.hpp"
#include "blocks/triangles.hpp"
#include "formats/export/pieces.hpp"
#include "formats/export/raster_files.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Leaves the parts that belong to blocks whose centres are in an area.
void cut_to(const Area& area, const BlockGrid& grid, ChunkKey key, std::vector<BlockFace>& faces) {
  const Vec2 first = plan(corner_of(grid, first_block(key))) + Vec2{0.5, 0.5} * grid.size;
  const PostBox kept = posts_in({first, grid.size}, area);
  const std::array low{kept.min.x, kept.min.y};
  const std::array high{kept.max.x, kept.max.y};
  for (BlockFace& face : faces) {
    const std::size_t normal = static_cast<std::size_t>(face.face) / 2;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      std::uint8_t& size = face.size[axis == 1 && normal == 2 ? 1 : 0];
      const std::int64_t from = std::max<std::int64_t>(face.at[axis], low[axis]);
      const std::int64_t to =
          std::min<std::int64_t>(face.at[axis] + (axis == normal ? 0 : size - 1), high[axis]);
      face.at[axis] = static_cast<std::uint8_t>(from);
      if (axis != normal || to < from)
        size = static_cast<std::uint8_t>(std::max<std::int64_t>(0, to - from + 1));
    }
  }
  std::erase_if(faces, [](const BlockFace& face) { return face.size[0] * face.size[1] == 0; });
}

void sort_into(const BlockMesh& mesh, const BlockSet& set, ChunkParts& chunk) {
  const auto widened = [](const std::array<float, 3>& at) { return Vec3{at[0], at[1], at[2]}; };
  const auto part_of_vertex = [&](std::size_t vertex) -> BlockPart& {
    const std::uint16_t type = mesh.types[vertex];
    return chunk.parts[{set.types[type].opacity, {type, mesh.textures[vertex]}}];
  };
  chunk.origin = mesh.origin;
  std::vector<std::uint32_t> numbers;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    BlockPart& part = part_of_vertex(vertex);
    numbers.push_back(static_cast<std::uint32_t>(part.positions.size()));
    part.positions.push_back(widened(mesh.positions[vertex]));
    part.normals.push_back(widened(mesh.normals[vertex]));
    part.uvs.push_back(mesh.uvs[vertex]);
  }
  for (const std::uint32_t vertex : mesh.indices)
    part_of_vertex(vertex).indices.push_back(numbers[vertex]);
}

}  // namespace

std::string BlockMaterial::name(const BlockSet& set) const {
  return Makeup{.thing = fmt::format("{}.{}", set.types[type].name, texture.tile)}.name({});
}

Result<void> for_each_chunk(const ExportJob& job,
                            const std::function<Result<void>(const ChunkParts&)>& take) {
  const ExportSettings& settings = job.settings;
  if (!settings.with_blocks) return {};
  const BlockSet& set = job.ground.block_set();
  const Result<std::vector<ChunkKey>> stored = job.ground.find_chunks(settings.area);
  BERM_TRY(stored);
  const std::vector<ChunkKey>& keys = *stored;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    BERM_TRY(
        report(settings.progress, static_cast<double>(index) / static_cast<double>(keys.size())));
    auto faces = job.ground.block_faces(keys[index], {settings.mesher});
    BERM_TRY(faces);
    if (settings.area) cut_to(*settings.area, set.grid, keys[index], *faces);
    ChunkMeshes meshes = triangles_of(*faces, keys[index], set.grid,
                                      View::of(job.ground).content().catalogue->block_table());
    ChunkParts chunk{keys[index]};
    if (meshes.still) sort_into(*meshes.still, set, chunk);
    if (meshes.animated) {
      BlockAnimator animator(set, std::move(*meshes.animated));
      if (animator.update(settings.phase)) sort_into(*animator.mesh(), set, chunk);
    }
    if (!chunk.parts.empty()) BERM_TRY(take(chunk));
  }
  return {};
}

Result<std::string> png_of(const ExportJob& job, BlockTexture texture) {
  const Result<TilePixels> tile = job.ground.block_texture(texture);
  BERM_TRY(tile);
  return encode_picture(tile->rgba, tile->size, tile->size);
}

std::array<double, 4> linear_colour(const BlockType& type) {
  const auto linear = [&](std::size_t part) {
    const double value = type.colour[part] / 255.0;
    const double exact = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    // Rounded, since the last bits of std::pow differ between systems.
    return std::round(exact * 1e5) / 1e5;
  };
  return {linear(0), linear(1), linear(2), type.colour[3] / 255.0};
}

}  // namespace berm
