#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// Gives the ground below a feature at some points, in metres; NaN where there is none.
using GroundAt =
    std::function<Result<void>(std::span<const Vec2> points, std::span<double> heights)>;

class Feature;
class JunctionSurvey;

/// Gives the features that may reach an area, from the bottom of the stack.
using FeaturesNear = std::function<Result<std::vector<const Feature*>>(const Area& area)>;

/// What a feature needs to know of the world that it is being laid in.
struct BuildingSite {
  double spacing = 1;
  GroundAt ground;
  Log warn;
  /// These two are empty where it is to be taken alone. The ground is what all features leave.
  FeaturesNear features;
  GroundAt finished;
  /// The world's data; nothing if the ground is endless.
  std::optional<Area> bounds;
  /// Those of the features that have water. It is empty if none has.
  FeaturesNear wet_features{};
};

/// The part of a feature's structures that is wanted, and the ground that they will be seen on.
struct BuildScope {
  /// A coarse tile, on which they need less detail, and must not be buried.
  struct CoarseGround {
    /// A corner of one of its cells, and their width in metres.
    Vec2 corner;
    double cell = 1;
    /// As BuildingSite::ground and BuildingSite::finished, from posts that far apart.
    GroundAt below;
    GroundAt finished;
    /// The highest that it is drawn at a point of the area; NaN where there is none.
    std::function<double(Vec2)> top;
  };

  Area area;
  std::optional<CoarseGround> coarse{};
  /// One feature leaves it for the next, so use a scope for one state of a world, on one thread.
  mutable std::shared_ptr<const JunctionSurvey> junctions{};
};

}  // namespace berm
