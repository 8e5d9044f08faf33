#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <berm/art.hpp>
#include <berm/hash.hpp>
#include <berm/result.hpp>

/// The colours and the textures of a world, for the shaders in shaders/ and for simpler hosts.

namespace berm {

class Snapshot;

/// The built-in colour, in linear red, green and blue, for the name of a ground class, a paint
/// layer or a structure's material. A name that it does not know gets a muted colour of its own.
std::array<double, 3> albedo_of(std::string_view name);

/// All four parts of a material's look: the world's own where it has them, and otherwise the
/// built-in ones.
Result<Textures> shown_textures(const Snapshot& ground, std::string_view material);

/// RGBA8 texels, which are not sRGB: row after row, and layer after layer.
struct LookTexture {
  int width = 0;
  int height = 0;
  int layers = 1;
  std::vector<std::uint8_t> rgba{};
};

/// `berm_patterns`: the built-in textures, which are the same for every world.
LookTexture pattern_texture();

/// `berm_art`: the world's own textures, at the size of the largest, or smaller if they would take
/// more than `most_bytes`. If there are none, it is one texel.
Result<LookTexture> art_texture(const Snapshot& ground, std::size_t most_bytes = 128U << 20U);

/// `berm_palette`, as RGBA32F. It says which textures each layer, class and structure has.
inline constexpr int palette_width = 272;
inline constexpr int palette_height = 3;
Result<std::vector<float>> palette_texture(const Snapshot& ground);

/// It changes whenever those two do, or any Snapshot::model, and takes next to no time.
Hash look_hash(const Snapshot& ground);

}  // namespace berm
