#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The colours and the textures of Berm's own look, for the shaders in shaders/ and for simpler
/// hosts.

namespace berm {

/// A colour, in linear red, green and blue, for the name of a ground class, a paint layer or a
/// structure's material. A name that it does not know gets a muted colour of its own.
std::array<double, 3> albedo_of(std::string_view name);

/// RGBA8 texels, in linear values: row after row, and layer after layer.
struct LookTexture {
  int width = 0;
  int height = 0;
  int layers = 1;
  std::vector<std::uint8_t> rgba{};
};

/// The `palette` of ground_cover.glsl, for Snapshot::paint_layers(). It says what each layer and
/// each class is made of.
LookTexture palette_texture(std::span<const std::string> paint_layers);

/// `berm_patterns` of patterns.glsl: the two repeating patterns that every material is made of.
LookTexture pattern_texture();

}  // namespace berm
