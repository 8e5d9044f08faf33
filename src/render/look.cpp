#include "render/look.hpp"

#include <glm/exponential.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <berm/look.hpp>

namespace berm {
namespace {

std::array<std::uint8_t, 4> in_bytes(glm::vec4 shares) {
  const glm::u8vec4 bytes(shares * 255.0F + 0.5F);
  return {bytes.x, bytes.y, bytes.z, bytes.w};
}

}  // namespace

Look Look::of(Structure::Material material) {
  const auto [red, green, blue] = albedo_of(name_of(material));
  return {{0, 0, 0, static_cast<std::uint8_t>(static_cast<int>(material) + 1)},
          {},
          in_bytes({red, green, blue, 1})};
}

Look Look::of(const InstanceType& type, const std::array<float, 3>& colour) {
  const bool is_leafy =
      type.model != InstanceType::Model::rock && type.model != InstanceType::Model::post;
  return {{0, 0, 0, Look::of_instance},
          {},
          in_bytes(glm::sqrt(glm::vec4(colour[0], colour[1], colour[2], is_leafy ? 1 : 0)))};
}

Look Look::of(DebugLook look, const StreamedTile& tile, std::size_t vertex) {
  constexpr std::array<std::array<float, 3>, 7> by_level{{{0.5F, 0.04F, 0.03F},
                                                          {0.55F, 0.22F, 0.02F},
                                                          {0.45F, 0.42F, 0.03F},
                                                          {0.06F, 0.33F, 0.05F},
                                                          {0.03F, 0.3F, 0.36F},
                                                          {0.05F, 0.09F, 0.5F},
                                                          {0.3F, 0.06F, 0.4F}}};
  glm::vec3 colour(0.25F);
  if (look == DebugLook::levels) {
    const auto [red, green, blue] = by_level[tile.key.level % by_level.size()];
    colour = {red, green, blue};
  }
  if (look == DebugLook::context) {
    const auto [cluster, room, path, biome] =
        tile.mesh.context.empty() ? std::array<std::uint8_t, 4>{} : tile.mesh.context[vertex];
    colour = glm::vec3(cluster, room, path) * (0.6F / 255) +
             static_cast<float>(biome) * (0.1F / 255) + 0.01F;
  } else if (vertex % (tile_cells + 1) % tile_cells == 0 ||
             vertex / (tile_cells + 1) % tile_cells == 0) {
    colour = look == DebugLook::borders ? glm::vec3(0.6F, 0.01F, 0.01F) : colour * 0.2F;
  }
  // It is drawn as a road marking is, with no pattern to speak of.
  Look plain = of(Structure::Material::marking);
  plain.tint = in_bytes({colour, 1});
  return plain;
}

}  // namespace berm
