#include <array>

#include <berm/recipe.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

using Shape = Noise::Shape;

Recipe hills() {
  return {.height = 120,
          .layers = {
              Noise{.wavelength = 1700, .amplitude = 115, .octaves = 3, .gain = 0.4},
              Gullies{.wavelength = 330, .amplitude = 8, .octaves = 3, .gain = 0.4},
              Noise{.wavelength = 170, .amplitude = 3, .octaves = 6, .gain = 0.42},
          }};
}

Recipe alpine() {
  return {
      .height = 1750,
      .layers = {
          // Where noise passes through zero it draws winding, connected lines: the valleys.
          Noise{.shape = Shape::billow,
                .wavelength = 10'000,
                .amplitude = 1150,
                .octaves = 2,
                .gain = 0.3,
                .lacunarity = 2.3},
          // Wide floors and steep sides, as a glacier leaves them.
          Curve{{{250, 820}, {500, 880}, {750, 1130}, {1200, 1750}, {1800, 2400}, {3200, 3300}}},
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
      }};
}

}  // namespace

Result<Recipe> preset(std::string_view name) {
  if (name == "flat") return Recipe{};
  if (name == "hills") return hills();
  if (name == "alpine") return alpine();
  constexpr std::array<std::string_view, 3> names{"flat", "hills", "alpine"};
  return fail("there is no preset {}; {}", quote(name), suggest(name, names));
}

}  // namespace berm
