#include <array>

#include <berm/recipe.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

using Shape = Noise::Shape;

Landform biome_of(double wavelength) {
  return {0.5, {Noise{.wavelength = wavelength, .amplitude = 0.55, .octaves = 4}}};
}

Recipe hills() {
  return {.height = 120,
          .layers =
              {
                  Noise{.wavelength = 1700, .amplitude = 115, .octaves = 3, .gain = 0.4},
                  Gullies{.wavelength = 330, .amplitude = 8, .octaves = 3, .gain = 0.4},
                  Noise{.wavelength = 170, .amplitude = 3, .octaves = 6, .gain = 0.42},
              },
          .biome = biome_of(2600)};
}

Recipe alpine() {
  return {
      .height = 1750,
      .layers =
          {
              // Where noise passes through zero it draws winding, connected lines: the valleys.
              Noise{.shape = Shape::billow,
                    .wavelength = 10'000,
                    .amplitude = 1150,
                    .octaves = 2,
                    .gain = 0.3,
                    .lacunarity = 2.3},
              // Wide floors and steep sides, as a glacier leaves them.
              Curve{
                  {{250, 820}, {500, 880}, {750, 1130}, {1200, 1750}, {1800, 2400}, {3200, 3300}}},
              // Ridges on the high ground, and spurs everywhere.
              Noise{.shape = Shape::ridged,
                    .wavelength = 4300,
                    .amplitude = 480,
                    .octaves = 2,
                    .gain = 0.3,
                    .fade = {{1000, 2500}}},
              Noise{.wavelength = 1900, .amplitude = 120, .octaves = 1},
              Gullies{.wavelength = 1400,
                      .amplitude = 135,
                      .octaves = 7,
                      .gain = 0.46,
                      .fade = {{0, 2800}}},
              // Hummocks, and crags about the summits.
              Noise{.wavelength = 420, .amplitude = 13, .octaves = 7, .gain = 0.44},
              Noise{.shape = Shape::ridged,
                    .wavelength = 330,
                    .amplitude = 26,
                    .octaves = 5,
                    .gain = 0.48,
                    .fade = {{1700, 2900}}},
          },
      .biome = biome_of(5000),
      .rules = {{.paint = "snow",
                 .height = {{.from = 3000, .edge = 200}},
                 .slope = {{.to = 28, .edge = 8}}},
                {.paint = "rock",
                 .ground_class = GroundClass::rock,
                 .slope = {{.from = 56, .edge = 6}}}}};
}

/// Glades and gorges in a wooded tableland.
Recipe rooms() {
  const Noise swell{.wavelength = 520, .amplitude = 7, .octaves = 2, .gain = 0.3};
  return {
      .height = 378,
      .layers = {Noise{.wavelength = 1700,
                       .amplitude = 58,
                       .octaves = 2,
                       .basis = Noise::Basis::simplex,
                       .warp = Warp{900, 160}},
                 Noise{.shape = Shape::ridged,
                       .wavelength = 700,
                       .amplitude = 42,
                       .octaves = 2,
                       .gain = 0.35},
                 Gullies{.wavelength = 260, .amplitude = 8, .octaves = 4, .gain = 0.42},
                 Terraces{.step = 24,
                          .tread = 0.5,
                          .strength = 0.8,
                          .mask = Mask{.from = 0.5, .to = 0.7}},
                 Noise{.wavelength = 45, .amplitude = 1.5, .octaves = 5, .gain = 0.45}},
      .biome = biome_of(900),
      .rules = {{.ground_class = GroundClass::rock, .slope = {{.from = 50}}},
                {.paint = "dirt",
                 .biome = {{.from = 0.6, .edge = 0.15}},
                 .room = {{.from = 0.5, .edge = 0.5}}},
                {.paint = "dirt", .path = {{.from = 0.4, .edge = 0.39}}},
                {.paint = "sand",
                 .ground_class = GroundClass::sand,
                 .path = {{.from = 1, .edge = 0.9}}}},
      .rooms = Rooms{
          .generate = {.room_size = {40, 95}, .room_gap = 45, .cluster_gap = 330, .path_width = 10},
          .cluster = {313, {Noise{.wavelength = 120, .amplitude = 13, .octaves = 5, .gain = 0.43}}},
          .cluster_shift = {-15,
                            {Noise{
                                .wavelength = 240, .amplitude = 62, .octaves = 5, .gain = 0.42}}},
          .room = {300, {swell, Noise{.wavelength = 24, .amplitude = 0.22, .octaves = 3}}},
          .cluster_blend = {170, Easing::sine_in_out},
          .path_blend = {85, Easing::quadratic_out},
          .room_blend = {30, Easing::sine_in_out}}};
}

}  // namespace

Result<Recipe> preset(std::string_view name) {
  if (name == "flat") return Recipe{};
  if (name == "hills") return hills();
  if (name == "alpine") return alpine();
  if (name == "rooms") return rooms();
  constexpr std::array<std::string_view, 4> names{"flat", "hills", "alpine", "rooms"};
  return fail(ErrorCode::not_found, "there is no preset {}; {}", quote(name), suggest(name, names));
}

}  // namespace berm
