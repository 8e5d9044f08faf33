#pragma once

#include <glm/mat4x4.hpp>

#include <berm/render.hpp>

namespace berm {

/// The camera never rolls.
struct Camera {
  Camera(Vec3 from, Vec3 toward, const RenderSettings& settings);

  /// From the eye's frame to one in which the picture's four sides bound what is seen.
  glm::mat4 sides() const;

  Vec3 eye;
  /// Unit vectors.
  Vec3 forward;
  Vec3 right;
  Vec3 up;
  /// To the point that it looks at, in metres.
  double focus;
  /// The picture's half-width and half-height, one metre ahead.
  Vec2 spread;
};

Result<void> validate(const RenderSettings& settings);

}  // namespace berm
