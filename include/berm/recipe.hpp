#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include <berm/result.hpp>

namespace berm {

/// A recipe layer that adds octaves of gradient noise.
struct Noise {
  enum class Shape : std::uint8_t {
    fbm,     ///< Rounded hills.
    ridged,  ///< Sharp crests.
    billow,  ///< Sharp valleys.
  };

  Shape shape = Shape::fbm;
  /// Of the first octave, in metres (0.01 to 10,000 km).
  double wavelength = 1000;
  /// The most that the first octave adds or takes away, in metres (0 to 100 km).
  double amplitude = 100;
  /// 1 to 24. Each costs about the same.
  int octaves = 6;
  /// Each octave's amplitude over that of the one before (0 to 1).
  double gain = 0.5;
  /// Each octave's wavelength over that of the next (1 to 16).
  double lacunarity = 2;
  /// If set, the layer has no effect where the height so far is the first value, and all of its
  /// effect at the second. The values may be in either order.
  std::optional<std::array<double, 2>> fade{};
};

/// A recipe layer that cuts branching gullies down the slopes of the layers before it.
struct Gullies {
  /// From one of the largest gullies to the next, in metres (0.01 to 10,000 km).
  double wavelength = 500;
  /// The most that the largest gullies add or take away, in metres (0 to 100 km).
  double amplitude = 30;
  /// 1 to 24, each at half the wavelength. One costs about as much as ten octaves of Noise.
  int octaves = 5;
  /// Each octave's amplitude over that of the one before (0 to 1).
  double gain = 0.5;
  /// As in Noise.
  std::optional<std::array<double, 2>> fade{};
};

/// A recipe layer that maps the height so far through a smooth curve.
struct Curve {
  /// 2 to 16 pairs of [height before, height after], in metres, with the first rising. The curve
  /// does not overshoot them, and goes on straight beyond the ends.
  std::vector<std::array<double, 2>> points{};
};

using Layer = std::variant<Noise, Gullies, Curve>;

/// Endless ground, as data: a level plain, then each layer in turn.
struct Recipe {
  /// Of the plain, in metres.
  double height = 0;
  /// At most 32.
  std::vector<Layer> layers{};
};

/// A ready recipe: "flat", "hills" or "alpine".
Result<Recipe> preset(std::string_view name);

}  // namespace berm
