#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/ground.hpp>
#include <berm/layers.hpp>
#include <berm/region.hpp>

/// The edits that are made with a brush. They act on Surface::natural, so features keep their line
/// while the ground beside them changes. They leave alone whatever lies beyond a world's data.

namespace berm {

/// Where an edit acts, and how much.
struct Brush {
  /// One point, or a line through up to 100,000. A path acts once on each post, by its distance.
  std::vector<Vec2> path{};
  /// In metres; more than 0. A brush may reach limits::brush_posts.
  double radius = 8;
  /// The share of the radius that gets the full effect, 0 to 1. From there it eases to nothing.
  double hardness = 0.5;
};

struct Raise {
  Brush brush{};
  /// In metres; less than 0 lowers.
  double amount = 1;
};

/// Moves each post toward the tent-weighted mean of those within a quarter of the radius (1 to 16
/// posts).
struct Smooth {
  Brush brush{};
  /// The share of the way to go, 0 to 1.
  double strength = 1;
};

struct Flatten {
  Brush brush{};
  double height = 0;
  /// The share of the way to go, 0 to 1.
  double strength = 1;
};

/// Flattens to an even slope between two points.
struct Ramp {
  Vec3 from{};
  Vec3 to{};
  /// As in Brush.
  double radius = 8;
  double hardness = 0.5;
  /// The share of the way to go, 0 to 1.
  double strength = 1;
};

/// At least 2 x 2 heights, in millimetres, from west to east and then from south to north.
struct Heightmap {
  int columns = 0;
  int rows = 0;
  std::vector<std::int32_t> heights_mm{};
};

/// Adds a pattern to the ground. Noise is fixed to the world, so stamps that overlap line up. A
/// heightmap is stretched over the rectangle that holds the brush; `no_data` in it adds nothing.
struct Stamp {
  Brush brush{};
  std::variant<Noise, Heightmap> pattern{};
  /// Of the noise.
  std::uint64_t seed = 0;
};

/// Lays a paint layer over those that are there. A post keeps its four strongest.
struct Paint {
  Brush brush{};
  /// One of Snapshot::paint_layers().
  std::string layer{};
  /// The share of the other layers that it replaces, 0 to 1.
  double strength = 1;
  /// In place of the brush.
  std::optional<Region> region{};
};

/// Rains on the ground. The water cuts branching channels and leaves fans where it slows, and steep
/// slopes slump. No earth is gained, and none is lost but what washes out over the rim.
struct Erode {
  /// The rectangle about it may have up to limits::erosion_posts.
  Brush brush{};
  /// In place of the brush's path and radius. Its hardness still says how wide the rim is.
  std::optional<Area> area{};
  /// How long it rains (0 to 10). The time that it takes grows with this above 1.
  double strength = 1;
  /// About how far apart its largest channels are, in metres; by default, an eighth of its width
  /// and at most 128.
  std::optional<double> size{};
  /// Slopes that are steeper than so many degrees slump (5 to 90).
  double slump = 45;
  /// Unless they are empty: the paint layers for its channels, and for what it lays down.
  std::string worn{};
  std::string deposited{};
  std::uint64_t seed = 0;
};

/// Sets the class of each cell whose centre is within the radius. A feature's classes lie over it.
struct Classify {
  Brush brush{};
  GroundClass ground_class = GroundClass::soil;
};

/// Opens or closes each cell whose centre is within the radius.
struct Hole {
  Brush brush{};
  bool open = true;
};

}  // namespace berm
