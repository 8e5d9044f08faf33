#pragma once

#include <vector>

#include <berm/render.hpp>
#include <berm/snapshot.hpp>

#include "editor/vectors.hpp"

namespace berm::editor {

/// Carries the camera: round a target, freely, or along a corridor. Angles are in radians.
class Rig {
 public:
  Vec3 eye() const;
  Vec3 target() const { return target_; }
  double distance() const { return distance_; }
  /// A bearing and a height, in degrees, from which light shows the ground's shape.
  Sun good_sun() const;

  /// Looks at the newest feature, or the blocks, or the middle of the world.
  void frame(const Snapshot& ground);
  /// From the same side, unless another has a more open view.
  void frame(const Snapshot& ground, Vec3 target, double distance);
  void frame(const Snapshot& ground, const Area& area);

  /// Each ends a ride.
  void orbit(Vec2 turn);
  /// Turns the eye where it stands.
  void look_about(Vec2 turn);
  /// Right, forward and up, in distances to the target. On the level, forward does not dive.
  void move(Vec3 step, bool is_level);
  /// Scales all about a point.
  void zoom(double factor, Vec3 about);
  /// Keeps the eye above the ground.
  void lift(const Snapshot& ground);
  /// Also puts the target on what is in the middle of the picture.
  void settle(const Snapshot& ground);

  void ride(std::vector<Station> line);
  bool is_riding() const { return !line_.empty(); }
  /// Returns the camera to where it was.
  void dismount();
  /// Moves a ride on; it ends with the line.
  void advance(double metres);

 private:
  Vec3 forward() const;
  Vec3 on_line(double distance) const;

  Vec3 target_;
  double distance_ = 250;
  /// Clockwise from north, and down from level.
  Vec2 angles_{0, 0.36};

  std::vector<Station> line_;
  double ridden_ = 0;
  std::tuple<Vec3, double, Vec2> before_ride_;
};

}  // namespace berm::editor
