#include "art/texture_layers.hpp"

#include <algorithm>

#include "art/images.hpp"
#include "base/units.hpp"

namespace berm {

void append_layers(const Textures& textures, LookTexture& texture) {
  const auto fitted = [&](const std::optional<RgbaImage>& image) {
    return resampled(image.value_or(RgbaImage::plain(0, 0, 0)), texture.width, texture.height).rgba;
  };
  std::array<std::uint8_t, 256> roots{};
  for (std::size_t byte = 0; byte < roots.size(); ++byte) {
    roots[byte] = static_cast<std::uint8_t>(
        round_to_int(255 * std::sqrt(linear_from_srgb(static_cast<std::uint8_t>(byte)))));
  }
  std::vector<std::uint8_t> albedo = fitted(textures.albedo);
  std::int64_t total = 0;
  for (std::size_t at = 0; at < albedo.size(); at += 4) total += albedo[at + 1];
  const auto mean = static_cast<int>(4 * total / std::ssize(albedo));
  for (std::size_t at = 0; at < albedo.size(); at += 4) {
    // What is lighter mostly stands higher.
    albedo[at + 3] =
        static_cast<std::uint8_t>(std::clamp(128 + 3 * (albedo[at + 1] - mean), 0, 255));
    for (std::size_t i = 0; i < 3; ++i) albedo[at + i] = roots[albedo[at + i]];
  }
  std::vector<std::uint8_t> surface = fitted(textures.normal);
  const std::vector<std::uint8_t> roughness = fitted(textures.roughness);
  for (std::size_t at = 0; at < surface.size(); at += 4) {
    surface[at + 2] = roughness[at + 1];
    surface[at + 3] = 255;
  }
  for (const auto* layer : {&albedo, &surface})
    texture.rgba.insert(texture.rgba.end(), layer->begin(), layer->end());
  texture.layers += 2;
}

}  // namespace berm
