#include "render/look.hpp"

#include <algorithm>

#include <glm/ext/vector_uint4_sized.hpp>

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
