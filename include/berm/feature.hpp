#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/earthworks.hpp>
#include <berm/geometry.hpp>

/// What a snapshot tells of its features.

namespace berm {

/// One entry of the feature stack.
struct FeatureInfo {
  std::string name{};
  /// "corridor" or "plate".
  std::string kind{};
  /// In plan, in metres; of a plate, its perimeter.
  double length = 0;
  /// Holds everything that the feature may shape.
  Area area{};
  /// In the order of their stations. A tunnel has both of its openings set.
  std::vector<Span> spans{};
  /// Of a plate.
  std::vector<Vec3> corners{};
};

struct Quantities {
  double cut_m3 = 0;
  double fill_m3 = 0;
  /// Opened at its tunnel mouths.
  std::int64_t hole_cells = 0;
};

/// The earth that is moved nearest to the stations of one stretch of a corridor.
struct Interval {
  double from = 0;
  double to = 0;
  double cut_m3 = 0;
  double fill_m3 = 0;
};

/// A step in the ground that a feature leaves.
struct Wall {
  enum class Kind : std::uint8_t {
    retaining,    ///< Where a batter's reach runs out, or two batters conflict.
    face,         ///< At a tunnel's end.
    abutment,     ///< At a bridge's end.
    portal_fold,  ///< Where a cutting narrows to a portal.
  };
  /// A plate's stations run along its polygon, so its walls are all on one side.
  enum class Side : std::uint8_t { left, right, across };

  Kind kind = Kind::retaining;
  Side side = Side::left;
  /// Stations, in metres.
  double from = 0;
  double to = 0;
  double max_height = 0;
  /// The same points in plan, at most one spacing apart.
  std::vector<Vec3> top{};
  std::vector<Vec3> foot{};
};

/// One row of a corridor's long section.
struct Station {
  double station = 0;
  /// On the formation.
  Vec3 position{};
  /// What the features before this one left there; nothing where there is no data.
  std::optional<double> ground{};
  std::optional<Span::Kind> span{};
  /// From the line's start. Unlike `station`, it does not jump at an equation.
  double distance = 0;
  /// As Cant::slope.
  double cant = 0;
};

/// Where a corridor turns most sharply. At a corner that is not rounded, as in a line of short
/// chords from a file, it is the circle through the line there and 10 m to either side.
struct TightestCurve {
  double radius = 0;
  /// Of the middle of the curve.
  double station = 0;
};

/// A plain mesh of something built, in one material. A host may draw its own from the same numbers.
struct Structure {
  enum class Material : std::uint8_t {
    ballast,
    sleeper,
    rail,
    asphalt,
    marking,
    masonry,
    concrete,
    lining
  };

  std::string feature{};
  Material material = Material::concrete;
  /// What the positions are relative to.
  Vec3 origin{};
  std::vector<std::array<float, 3>> positions{};
  std::vector<std::array<float, 3>> normals{};
  /// Three for each triangle, counter-clockwise from the side that is seen.
  std::vector<std::uint16_t> indices{};
};

/// Where a ray meets the ground, or something that is built.
struct SceneHit {
  Vec3 position{};
  /// From the ray's origin, in metres.
  double distance = 0;
  /// It points up from the ground, and out of a structure, from whichever side the ray came.
  Vec3 normal{};
  /// Of a structure. For the ground, the name is empty and there is no material.
  std::string feature{};
  std::optional<Structure::Material> material{};
};

/// Each gives the enumerator's name.
std::string_view name_of(Span::Kind kind);
std::string_view name_of(Wall::Kind kind);
std::string_view name_of(Wall::Side side);
std::string_view name_of(Structure::Material material);

}  // namespace berm
