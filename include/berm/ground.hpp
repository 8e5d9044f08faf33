#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <berm/geometry.hpp>

/// What one asks of the ground, and what it answers.

namespace berm {

enum class Surface : std::uint8_t {
  natural,   ///< The ground without its features.
  modified,  ///< The ground.
  top,       ///< The ground with whatever covers it.
  water,     ///< Has no data wherever there is no water.
};

/// What a cell is made of; it selects the physical material.
enum class GroundClass : std::uint8_t {
  soil,
  rock,
  gravel,
  sand,
  mud,
  ice,
  paved,
  formation,  ///< The level band of a corridor.
  cut,        ///< A batter that was dug.
  fill,       ///< A batter that was heaped up.
};

inline constexpr int ground_class_count = 10;

/// The enumerator's name, such as "soil".
std::string_view name_of(GroundClass ground_class);

/// The four strongest paint layers at a point, strongest first; the weights sum to 255.
struct PaintMix {
  /// Indices into Snapshot::paint_layers().
  std::array<std::uint8_t, 4> layers{};
  std::array<std::uint8_t, 4> weights{255, 0, 0, 0};

  friend bool operator==(const PaintMix&, const PaintMix&) = default;
};

/// What the ground looks like at a post: its four strongest materials, strongest first. The weights
/// sum to 255. Paint lies over earthworks, those over classes, and bare soil turns to rock, gravel
/// and snow by its slope and its height.
struct MaterialMix {
  /// Indices into Snapshot::ground_materials().
  std::array<std::uint16_t, 4> materials{};
  std::array<std::uint8_t, 4> weights{255, 0, 0, 0};

  friend bool operator==(const MaterialMix&, const MaterialMix&) = default;
};

/// Everything about the ground at one point in plan.
struct Sample {
  /// In metres.
  double height = 0;
  /// Of the triangle under the point; unit length.
  Vec3 normal{0, 0, 1};
  /// Of the same triangle, in degrees from level.
  double slope = 0;
  GroundClass ground_class = GroundClass::soil;
  /// Rays and meshes pass through a hole; `height` is still that of its posts.
  bool hole = false;
  /// Blended from the triangle's posts.
  PaintMix paint{};
};

/// A height that was found without waiting.
struct Estimate {
  /// In metres; nothing where there is no data.
  std::optional<double> height{};
  /// 0 if the answer is exact. Otherwise it is from posts of this level, or, at limits::level, is
  /// only the middle of the heights that the ground there may have.
  int level = 0;
};

struct Ray {
  Vec3 origin{};
  /// Any length but zero.
  Vec3 direction{0, 0, -1};
  /// In metres.
  double max_distance = 100e3;
};

struct Hit {
  Vec3 position{};
  /// From the ray's origin, in metres.
  double distance = 0;
  /// Of the triangle that was hit; it points up from whichever side the ray came.
  Vec3 normal{};
};

}  // namespace berm
