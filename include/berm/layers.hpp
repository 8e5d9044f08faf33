#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

/// The layers that procedural ground is made of.

namespace berm {

/// Bends a layer's noise, by moving the point at which it is read.
struct Warp {
  /// In metres (0.01 to 10,000 km).
  double wavelength = 1000;
  /// About the furthest that a point is moved, in metres (0 to 100 km).
  double distance = 200;
};

/// Keeps a layer to some regions. It has no effect where a noise of 0 to 1 is `from`, and all of
/// its effect at `to`; they may be in either order.
struct Mask {
  /// Of a noise of its own, in metres. If it is not set, the noise is the recipe's biome.
  std::optional<double> wavelength{};
  double from = 0.45;
  double to = 0.55;
};

/// A recipe layer that adds octaves of noise.
struct Noise {
  enum class Shape : std::uint8_t {
    fbm,     ///< Rounded hills.
    ridged,  ///< Sharp crests.
    billow,  ///< Sharp valleys.
  };

  enum class Basis : std::uint8_t {
    gradient,  ///< Much the fastest, unless it is warped.
    simplex,   ///< Favours no direction.
    cellular,  ///< Hollows with sharp rims: the distance to the nearest of scattered points.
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
  Basis basis = Basis::gradient;
  std::optional<Warp> warp{};
  std::optional<Mask> mask{};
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
  std::optional<Mask> mask{};
};

/// A recipe layer that maps the height so far through a smooth curve.
struct Curve {
  /// 2 to 16 pairs of [height before, height after], in metres, with the first rising. The curve
  /// does not overshoot them, and goes on straight beyond the ends.
  std::vector<std::array<double, 2>> points{};
};

/// A recipe layer that turns the slopes so far into steps.
struct Terraces {
  /// The height of a step, in metres (0.01 to 100 km).
  double step = 20;
  /// The share of each step that is level (0 to 0.99).
  double tread = 0.6;
  /// 0 leaves the slopes as they are, and 1 has the full effect.
  double strength = 1;
  /// As in Noise.
  std::optional<std::array<double, 2>> fade{};
  std::optional<Mask> mask{};
};

using Layer = std::variant<Noise, Gullies, Curve, Terraces>;

/// A level plain, and then each layer in turn.
struct Landform {
  /// Of the plain, in metres.
  double height = 0;
  /// At most 32.
  std::vector<Layer> layers{};
  /// Goes with the world's seed, so that one can be changed while the others stay.
  std::uint64_t seed = 0;
};

}  // namespace berm
