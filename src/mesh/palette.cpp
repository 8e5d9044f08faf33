// A palette has a column for each paint layer and then for each ground class. Its three rows are
// the three parts of BermCover in shaders/ground_cover.glsl.

#include <algorithm>

#include <berm/ground.hpp>
#include <berm/look.hpp>

#include "base/units.hpp"

namespace berm {
namespace {

constexpr int first_class_column = 256;

void set_column(LookTexture& palette, int column, std::string_view name) {
  const auto texel = [&](int row) { return &palette.rgba[4 * (row * palette.width + column)]; };
  // These have materials of their own: four channels of the first row, and three of the second.
  constexpr std::array<std::string_view, 7> own{"dirt",      "rock", "sand", "snow",
                                                "formation", "cut",  "fill"};
  if (const auto index = static_cast<int>(std::ranges::find(own, name) - own.begin());
      index < std::ssize(own)) {
    texel(index / 4)[index % 4] = 255;
    return;
  }
  std::ranges::transform(albedo_of(name), texel(2), [](double share) {
    return static_cast<std::uint8_t>(round_to_int(share * 255));
  });
  texel(2)[3] = 255;
}

}  // namespace

LookTexture palette_texture(std::span<const std::string> paint_layers) {
  LookTexture palette{first_class_column + ground_class_count, 3};
  palette.rgba.resize(std::size_t{4} * palette.width * palette.height);
  // The first layer and the first class are bare ground, which the materials clothe by themselves.
  for (int layer = 1;
       layer < std::min<std::ptrdiff_t>(std::ssize(paint_layers), first_class_column); ++layer)
    set_column(palette, layer, paint_layers[layer]);
  for (int index = 1; index < ground_class_count; ++index)
    set_column(palette, first_class_column + index, name_of(static_cast<GroundClass>(index)));
  return palette;
}

}  // namespace berm
