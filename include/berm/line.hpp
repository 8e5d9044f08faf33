#pragma once

#include <memory>
#include <optional>

#include <berm/feature.hpp>
#include <berm/result.hpp>

namespace berm {

class TrueLine;

/// Where a vehicle stands on a line, and how. It is on the true arcs, clothoids and vertical
/// curves, which are within a millimetre of what is built.
struct Pose {
  double station = 0;
  /// From the line's start, in plan. Unlike `station`, it does not jump at an equation.
  double distance = 0;
  /// On the formation; or, of a lane, between the tops of its rails or on its asphalt.
  Vec3 position{};
  /// Toward the line's end, and square to the running surface. Both are of unit length.
  Vec3 tangent{1, 0, 0};
  Vec3 up{0, 0, 1};
  /// In degrees anticlockwise from east, from -180 to 180.
  double heading = 0;
  /// The rise for each metre ahead, and for each metre to the left.
  double grade = 0;
  double cant = 0;
  /// One over the radius in plan, in metres; positive where it turns left.
  double curvature = 0;
  std::optional<Span::Kind> span{};
  /// How many tracks or lanes the line has here.
  int lanes = 0;
};

/// One corridor of a snapshot, to be asked every frame. It never changes, is cheap to copy, and may
/// be used by any thread and outlive the snapshot. A `lane` is a road's lane or a railway's track,
/// counted from 0 on the left.
class Line {
 public:
  const FeatureInfo& info() const { return *info_; }

  /// Each fails off the line's ends, and for a lane that it does not have there. A station that
  /// occurs twice means its first place.
  Result<Pose> pose(double station, std::optional<int> lane = {}) const;
  Result<Pose> pose_at_distance(double distance, std::optional<int> lane = {}) const;

  /// Its place that is nearest to a point, however far that is.
  Result<LinePoint> locate(Vec2 point) const;

 private:
  friend class Snapshot;
  Line(std::shared_ptr<const TrueLine> line, const FeatureInfo& info);

  std::shared_ptr<const TrueLine> line_;
  const FeatureInfo* info_;
};

}  // namespace berm
