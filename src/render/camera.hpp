#pragma once

#include <berm/render.hpp>

namespace berm {

/// The camera never rolls.
struct Camera {
  Camera(Vec3 from, Vec3 toward, const RenderSettings& settings);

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

/// The camera that the settings give, with whatever they leave out chosen to show the world well.
Result<Camera> frame(const Snapshot& ground, const RenderSettings& settings);

}  // namespace berm
