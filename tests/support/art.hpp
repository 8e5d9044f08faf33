#pragma once

#include "support/support.hpp"

namespace berm::test {

/// It cannot be compressed.
inline RgbaImage noisy_image(std::uint64_t seed, int width = 64, int height = 64) {
  Random random(seed);
  RgbaImage image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height, 255)};
  for (std::size_t i = 0; i < image.rgba.size(); ++i) {
    if (i % 4 < 3) image.rgba[i] = static_cast<std::uint8_t>(random.bits());
  }
  return image;
}

/// A board 4 m square that faces south. Its west half is red, and its east half is clear.
inline TexturedModel signboard() {
  const TexturedModel::Part board{.positions = {{-2, 0, 0}, {2, 0, 0}, {2, 0, 4}, {-2, 0, 4}},
                                  .normals = {4, {0, -1, 0}},
                                  .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                                  .indices = {0, 1, 2, 0, 2, 3}};
  RgbaImage paint{16, 16};
  for (int pixel = 0; pixel < 16 * 16; ++pixel) {
    paint.rgba.insert(paint.rgba.end(),
                      {230, 0, 0, static_cast<std::uint8_t>(pixel % 16 < 8 ? 255 : 0)});
  }
  return {{{board}},
          {{.name = "board", .alpha_cutoff = 0.5, .is_two_sided = true, .albedo_image = 0}},
          {paint}};
}

}  // namespace berm::test
