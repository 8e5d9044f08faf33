#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/blocks.hpp>
#include <berm/earthworks.hpp>
#include <berm/geometry.hpp>

/// What a snapshot tells of its features.

namespace berm {

/// One entry of the feature stack.
struct FeatureInfo {
  std::string name{};
  /// "corridor", "plate" or "river".
  std::string kind{};
  /// In plan, in metres; of a plate, its perimeter.
  double length = 0;
  /// Holds everything that the feature may shape.
  Area area{};
  /// In the order of their stations. A tunnel has both of its openings set.
  std::vector<Span> spans{};
  /// Of a plate.
  std::vector<Vec3> corners{};
  /// Of a corridor: what runs on it, and the least width of that in metres. A railway's is over its
  /// sleepers. A river has the width alone.
  std::optional<Corridor::Running> running{};
  double width = 0;
};

/// How the features of two snapshots differ. Each list is from the bottom of the stack.
struct ChangedFeatures {
  /// Those that are new, altered or moved in the stack.
  std::vector<FeatureInfo> laid{};
  /// The names that are gone.
  std::vector<std::string> removed{};
};

/// Where lines meet or cross.
struct Junction {
  enum class Kind : std::uint8_t {
    junction,        ///< Of roads; also where one railway only goes on as another.
    turnout,         ///< Of railways, and so a diamond too.
    level_crossing,  ///< Of a road and a railway.
    overpass,        ///< One line over another, with no way between them.
  };

  /// One way out.
  struct Arm {
    std::string feature{};
    double station = 0;
    /// Whether it leads toward the line's end, rather than its start.
    bool forward = true;
  };

  Kind kind = Kind::junction;
  /// At the height of the line; of an overpass, of the upper one.
  Vec3 position{};
  /// From the bottom of the stack; of an overpass, the upper line and then the lower.
  std::vector<std::string> features{};
  std::vector<Arm> arms{};
};

/// A place where a line cannot be driven as it was laid.
struct Conflict {
  enum class Kind : std::uint8_t {
    clearance,  ///< One line is too little above another; `amount` is the headroom that it lacks.
    step,       ///< Two running surfaces overlap, `amount` apart in height.
    buried,     ///< The ground stands `amount` above a running surface.
    /// A running surface takes part of a plate that is `amount` above or below it, or two railways
    /// lie side by side, `amount` too near for trains to pass.
    overlap,
    no_ground,  ///< The world has no data under the line; `amount` is the length that lacks it.
    ramp,       ///< A junction takes a line `amount` from its height, and makes it much steeper.
    rails,      ///< A railway ends on another, and its rails miss that one's by `amount`.
    water,      ///< A line is too little above a river; `amount` is the height that it lacks.
  };

  Kind kind = Kind::clearance;
  /// One or two; of `clearance`, the upper line first.
  std::vector<std::string> features{};
  /// The worst place of its kind in a square of 16 m, at the height of the line.
  Vec3 position{};
  /// In metres.
  double amount = 0;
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
  /// As in Pose.
  double heading = 0;
  double grade = 0;
  double curvature = 0;
};

/// The point of a corridor that is nearest to another point.
struct LinePoint {
  std::string feature{};
  double station = 0;
  /// Of the other point, to the left of the line; and how far away that is, in plan.
  double offset = 0;
  double distance = 0;
  /// On the formation.
  Vec3 position{};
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
  /// In metres. On a road, a track or a lining, u runs across the line and v along it. On a wall, u
  /// is level and v runs down, so that an image stands upright.
  std::vector<std::array<float, 2>> uvs{};
};

/// What a ray or a floor query can meet.
struct SceneFilter {
  bool ground = true;
  /// Track, roads, decks, piers, linings and walls.
  bool structures = true;
  /// As whole cubes, but for those of water.
  bool blocks = true;
  /// The sea, lakes and rivers where they are above the ground, and blocks of water.
  bool water = false;
};

/// Where a ray meets one of those.
struct SceneHit {
  enum class Kind : std::uint8_t { ground, structure, block, water };

  Vec3 position{};
  /// From the ray's origin, in metres.
  double distance = 0;
  /// It points up from ground and water, and out of all else, from whichever side the ray came.
  Vec3 normal{};
  Kind kind = Kind::ground;
  /// Of a structure alone.
  std::string feature{};
  std::optional<Structure::Material> material{};
  std::optional<BlockHit> block{};
};

/// Each gives the enumerator's name.
std::string_view name_of(Span::Kind kind);
std::string_view name_of(Corridor::Running running);
std::string_view name_of(Junction::Kind kind);
std::string_view name_of(Conflict::Kind kind);
std::string_view name_of(Wall::Kind kind);
std::string_view name_of(Wall::Side side);
std::string_view name_of(Structure::Material material);
std::string_view name_of(SceneHit::Kind kind);

}  // namespace berm
