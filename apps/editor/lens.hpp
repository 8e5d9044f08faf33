#pragma once

#include <optional>

#include <berm/viewport.hpp>

#include "editor/vectors.hpp"

namespace berm::editor {

/// Where the mouse points.
struct Pointer {
  /// Its direction is of unit length.
  Ray ray{};
  /// How many metres a pixel of the interface covers, one metre away.
  double pixel_angle = 0.001;
  /// Shift is held.
  bool is_inverted = false;

  /// Whether a handle at a point is under it.
  bool is_on(Vec3 point) const;
  std::optional<Vec3> on(const Snapshot& ground) const;
  std::optional<Vec3> on_level(double height) const;
};

/// Goes between the world and a picture of it. Places in that are shares of its size, from the top
/// left.
class Lens {
 public:
  explicit Lens(const ViewSettings& view);

  Ray ray_through(Vec2 place) const;
  /// Nothing for a point behind the eye.
  std::optional<Vec2> place_of(Vec3 point) const;
  /// Of the whole picture, one metre ahead.
  double height() const { return 2 * spread_.y; }

 private:
  Vec3 eye_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 up_;
  Vec2 spread_;
};

}  // namespace berm::editor
