#include <array>

#include <berm/recipe.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

Recipe hills() {
  return {.height = 120,
          .layers = {Noise{.wavelength = 1600, .amplitude = 110, .octaves = 4, .gain = 0.42},
                     Gullies{.wavelength = 220, .amplitude = 9, .octaves = 3, .gain = 0.4},
                     Noise{.wavelength = 60, .amplitude = 0.8, .octaves = 4, .gain = 0.42}}};
}

Recipe alpine() {
  return {.height = 1500,
          .layers = {Noise{.wavelength = 6000, .amplitude = 1500, .octaves = 3, .gain = 0.42},
                     Gullies{.wavelength = 900, .amplitude = 90, .octaves = 6}}};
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
