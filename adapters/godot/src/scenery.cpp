#include "scenery.hpp"

#include <algorithm>
#include <cmath>

namespace berm::godot {
namespace {

using Rgba = std::array<float, 4>;

/// In `uv2`, a vertex has its layer of `textures`, and the light that occlusion leaves it.
Variant block_surface_of(const BlockMesh& mesh, const BlockSet& set,
                         std::vector<BlockTexture>& textures) {
  std::vector<Rgba> colours;
  std::vector<std::array<float, 2>> looks;
  std::vector<float> glows;
  for (std::size_t vertex = 0; vertex < mesh.types.size(); ++vertex) {
    const BlockType& type = set.types[mesh.types[vertex]];
    const auto layer = std::ranges::find(textures, mesh.textures[vertex]) - textures.begin();
    if (layer == std::ssize(textures)) textures.push_back(mesh.textures[vertex]);
    const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    std::ranges::transform(type.colour, colours.emplace_back().begin(), share);
    looks.push_back({static_cast<float>(layer), share(mesh.light[vertex])});
    glows.push_back(static_cast<float>(type.glow));
  }
  const std::span indices(mesh.indices);
  const std::size_t solid = mesh.counts[0] + mesh.counts[1];
  return Variant::dictionary({{"vertices", turned(mesh.positions)},
                              {"normals", turned(mesh.normals)},
                              {"uv", Variant::packed(mesh.uvs, "to_vector2_array")},
                              {"uv2", Variant::packed(looks, "to_vector2_array")},
                              {"colours", Variant::packed(colours, "to_color_array")},
                              {"glows", Variant::packed(glows, "to_float32_array")},
                              {"solid", reversed(indices.first(solid))},
                              {"blended", reversed(indices.subspan(solid))}});
}

}  // namespace

Variant texture_of(const LookTexture& texture) {
  return Variant::dictionary({{"width", texture.width},
                              {"height", texture.height},
                              {"rgba", Variant::packed(texture.rgba)}});
}

Variant images_of(const StreamedTile& tile, Vector3 position) {
  const TileImages& images = tile.images;
  const auto side = static_cast<float>(images.spacing * tile_cells);
  const Aabb box{{0, static_cast<float>(tile.low - images.origin.z), -side},
                 {side, static_cast<float>(tile.high - tile.low), side}};
  return Variant::dictionary({{"position", position},
                              {"box", box},
                              {"spacing", images.spacing},
                              {"heights", Variant::packed(images.heights)},
                              {"normals", Variant::packed(images.normals)},
                              {"classes", Variant::packed(images.classes)},
                              {"earthworks", Variant::packed(images.earthworks)},
                              {"holes", Variant::packed(images.holes)},
                              {"layers", Variant::packed(images.layers)},
                              {"paint", Variant::packed(images.paint)}});
}

Variant surface_of(const WaterMesh& water, Vector3 position) {
  const std::vector<std::array<float, 3>> normals(water.positions.size(), {0, 0, 1});
  std::vector<std::array<float, 2>> velocities(water.positions.size());
  std::vector<std::array<float, 2>> rapids(water.positions.size());
  for (std::size_t i = 0; i < water.flow.size(); ++i) {
    velocities[i] = {water.flow[i][0], water.flow[i][1]};
    rapids[i][0] = water.flow[i][2];
  }
  return Variant::dictionary({{"position", position},
                              {"uv", Variant::packed(velocities, "to_vector2_array")},
                              {"uv2", Variant::packed(rapids, "to_vector2_array")},
                              {"vertices", turned(water.positions)},
                              {"normals", turned(normals)},
                              {"indices", reversed<std::uint16_t>(water.indices)}});
}

Variant surface_of(const Structure& structure, Vector3 position) {
  return Variant::dictionary({{"position", position},
                              {"material", name_of(structure.material)},
                              {"kind", static_cast<int>(structure.material)},
                              {"uv", Variant::packed(structure.uvs, "to_vector2_array")},
                              {"vertices", turned(structure.positions)},
                              {"normals", turned(structure.normals)},
                              {"indices", reversed<std::uint16_t>(structure.indices)}});
}

Variant batch_of(const InstanceBatch& batch, double share, Vector3 position) {
  std::vector<std::array<float, 20>> buffer(batch.ids.size());
  Vector3 low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
  Vector3 high{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
  float largest = 0;
  for (std::size_t i = 0; i < buffer.size(); ++i) {
    // Both the model and the world are turned to Godot's axes.
    const auto& [xx, xy, xz, x, yx, yy, yz, y, zx, zy, zz, z] = batch.transforms[i];
    buffer[i] = {xx,
                 xz,
                 -xy,
                 x,
                 zx,
                 zz,
                 -zy,
                 z,
                 -yx,
                 -yz,
                 yy,
                 -y,
                 1,
                 1,
                 1,
                 1,
                 batch.ranks[i],
                 static_cast<float>(share)};
    low = {std::min(low.x, x), std::min(low.y, z), std::min(low.z, -y)};
    high = {std::max(high.x, x), std::max(high.y, z), std::max(high.z, -y)};
    largest = std::max({largest, xx * xx + yx * yx + zx * zx, xy * xy + yy * yy + zy * zy,
                        xz * xz + yz * yz + zz * zz});
  }
  return Variant::dictionary({{"position", position},
                              {"count", buffer.size()},
                              {"buffer", Variant::packed(buffer, "to_float32_array")},
                              {"box", Aabb{low, {high.x - low.x, high.y - low.y, high.z - low.z}}},
                              {"scale", double{std::sqrt(largest)}}});
}

Result<Variant> blocks_of(const StreamedChunk& chunk, Vector3 position) {
  const BlockSet& set = chunk.snapshot.block_set();
  std::vector<BlockTexture> textures;
  std::vector<Variant> surfaces;
  if (chunk.meshes.still) surfaces.push_back(block_surface_of(*chunk.meshes.still, set, textures));
  if (chunk.meshes.animated) {
    BlockAnimator animator(set, *chunk.meshes.animated);
    animator.update(0);
    if (animator.mesh()) surfaces.push_back(block_surface_of(*animator.mesh(), set, textures));
  }
  std::vector<LookTexture> images;
  for (const BlockTexture texture : textures) {
    Result<TilePixels> pixels = chunk.snapshot.block_texture(texture);
    if (!pixels) return pixels.error();
    images.push_back({pixels->size, pixels->size, 1, std::move(pixels->rgba)});
  }
  return Variant::dictionary({{"position", position},
                              {"surfaces", Variant::array(surfaces)},
                              {"textures", Variant::array(images, texture_of)}});
}

}  // namespace berm::godot
