#pragma once

#include "render/surfaces.hpp"

namespace berm {

/// The lie of the land about each point, which a mesh alone does not tell: a map from above for
/// each band. Red is how much of the sky is in sight. Green and blue are how hollow the ground is,
/// close by and further out, with a half for a plane.
struct Relief {
  static Result<Relief> survey(const Snapshot& ground, const Bands& bands, Vec3 eye, int size);

  static Relief none();

  /// Gives it to the program of shade.glsl, for an eye that has moved since.
  void bind(const gl::Program& program, int unit, glm::vec3 moved) const;

  gl::Texture maps;
  /// From the eye, in metres: each map's south-west post, and its north-east one.
  std::array<glm::vec4, cascade_count> areas{};
  glm::vec4 spacings{};
};

}  // namespace berm
