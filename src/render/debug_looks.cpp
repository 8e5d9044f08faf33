#include "render/debug_looks.hpp"

namespace berm {

glm::vec3 debug_colour(DebugLook look, const StreamedTile& tile, std::size_t vertex) {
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
  return colour;
}

}  // namespace berm
