#include "render/look.hpp"

#include <algorithm>

#include <glm/exponential.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>

#include "mesh/albedo.hpp"

namespace berm {
namespace {

std::array<std::uint8_t, 4> in_bytes(glm::vec4 shares) {
  const glm::u8vec4 bytes(shares * 255.0F + 0.5F);
  return {bytes.x, bytes.y, bytes.z, bytes.w};
}

}  // namespace

Palette::Pigment Palette::Pigment::named(std::string_view name) {
  constexpr std::array<std::string_view, 7> own{"dirt",      "rock", "sand", "snow",
                                                "formation", "cut",  "fill"};
  const auto index = static_cast<int>(std::ranges::find(own, name) - own.begin());
  Pigment pigment;
  if (index < 4) {
    pigment.coats[index] = 1;
  } else if (index < std::ssize(own)) {
    pigment.earthworks[index - 4] = 1;
  } else {
    const auto [red, green, blue] = albedo_of(name);
    pigment.tint = {red, green, blue, 1};
  }
  return pigment;
}

void Palette::Pigment::add(const Pigment& other, float share) {
  earthworks += other.earthworks * share;
  coats += other.coats * share;
  tint += other.tint * share;
}

Palette::Palette(std::span<const std::string> layers) : layers_(256), classes_(256) {
  for (std::size_t layer = 1; layer < layers.size(); ++layer)
    layers_[layer] = Pigment::named(layers[layer]);
  for (int index = 1; index < ground_class_count; ++index)
    classes_[index] = Pigment::named(name_of(static_cast<GroundClass>(index)));
}

Look Palette::look_of(Structure::Material material) {
  return {{0, 0, 0, static_cast<std::uint8_t>(static_cast<int>(material) + 1)},
          {},
          in_bytes(Pigment::named(name_of(material)).tint)};
}

Look Palette::look_of(const InstanceType& type, const std::array<float, 3>& colour) {
  const bool is_leafy =
      type.model != InstanceType::Model::rock && type.model != InstanceType::Model::post;
  return {{0, 0, 0, Look::of_instance},
          {},
          in_bytes(glm::sqrt(glm::vec4(colour[0], colour[1], colour[2], is_leafy ? 1 : 0)))};
}

Look Palette::look_of(DebugLook look, const StreamedTile& tile, std::size_t vertex) {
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
  Look plain = look_of(Structure::Material::marking);
  plain.tint = in_bytes({colour, 1});
  return plain;
}

Look Palette::look_of(const PaintMix& paint, const std::array<GroundClass, 4>& classes) const {
  Pigment all;
  float bare = 0;
  for (std::size_t i = 0; i < paint.layers.size(); ++i) {
    const float share = static_cast<float>(paint.weights[i]) / 255;
    all.add(layers_[paint.layers[i]], share);
    if (paint.layers[i] == 0) bare += share;
  }
  for (const GroundClass ground_class : classes)
    all.add(classes_[static_cast<std::size_t>(ground_class)], bare / 4);
  return {in_bytes(all.earthworks), in_bytes(all.coats), in_bytes(all.tint)};
}

}  // namespace berm
