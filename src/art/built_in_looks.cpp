#include "art/built_in_looks.hpp"

#include <algorithm>

#include <berm/look.hpp>

#include "art/images.hpp"
#include "base/units.hpp"

namespace berm {

BuiltInLook built_in_look(std::string_view material) {
  using enum Pattern;
  static constexpr std::array<std::pair<std::string_view, BuiltInLook>, 20> known{
      {{"grass", {grass, 2.5, 0.7}},    {"moss", {grass, 0.8, 0.5}}, {"rock", {rock, 10}},
       {"sand", {grit, 2.5, 0.7}},      {"snow", {grit, 6, 0.4}},    {"gravel", {stones, 3}},
       {"mud", {earth, 4, 0.5}},        {"ice", {grit, 12, 0.15}},   {"paved", {grit, 2, 0.3}},
       {"formation", {stones, 1, 0.7}}, {"cut", {earth, 4}},         {"fill", {earth, 3}},
       {"ballast", {stones, 2}},        {"sleeper", {grit, 1, 0.3}}, {"rail", {grit, 1, 0.1}},
       {"asphalt", {grit, 2, 0.3}},     {"marking", {grit, 2, 0.2}}, {"masonry", {masonry, 4.8}},
       {"concrete", {grit, 4, 0.2}},    {"lining", {grit, 4, 0.3}}}};
  for (const auto& [name, look] : known) {
    if (name == material) return look;
  }
  return {};
}

std::array<double, 3> toned_up(std::array<double, 3> albedo) {
  const double factor = 2 / (0.38 + std::sqrt(0.1444 + 2.2 * std::ranges::max(albedo)));
  for (double& part : albedo) part *= factor;
  return albedo;
}

Textures built_in_textures(std::string_view material) {
  const BuiltInLook look = built_in_look(material);
  LookTexture layers{pattern_side, pattern_side, 0};
  append_pattern(look.pattern, layers);
  const std::array<double, 3> colour = albedo_of(material);
  RgbaImage albedo{pattern_side, pattern_side};
  albedo.rgba.assign(layers.rgba.size() / 2, 255);
  RgbaImage normal = albedo;
  for (std::size_t at = 0; at < albedo.rgba.size(); at += 4) {
    std::array<double, 3> own = colour;
    for (std::size_t i = 0; i < 3; ++i)
      own[i] *= layers.rgba[at + i] * layers.rgba[at + i] / (127.5 * 127.5);
    std::ranges::transform(toned_up(own), &albedo.rgba[at], srgb_from_linear);
    const std::uint8_t* tilt = &layers.rgba[albedo.rgba.size() + at];
    const double x = (tilt[0] / 127.5 - 1) * look.bumpiness;
    const double y = (tilt[1] / 127.5 - 1) * look.bumpiness;
    const std::array parts{x, y, std::sqrt(std::max(0.0, 1 - x * x - y * y))};
    for (std::size_t i = 0; i < 3; ++i)
      normal.rgba[at + i] = static_cast<std::uint8_t>(round_to_int(127.5 + 127.5 * parts[i]));
  }
  return {std::move(albedo), std::move(normal), RgbaImage::plain(255, 255, 255), look.scale};
}

}  // namespace berm
