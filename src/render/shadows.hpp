#pragma once

#include "render/surfaces.hpp"

namespace berm {

/// The scene's depth as the sun sees it: a map for each band, fitted to the points in that band.
struct Shadows {
  /// `sun` is the unit vector toward it.
  static Result<Shadows> draw(const Programs& programs, const Scene& scene, const Bands& bands,
                              glm::vec3 sun, int size);

  static Shadows none();

  /// Gives them to the program of shade.glsl, for an eye that has moved since.
  void bind(const gl::Program& program, int unit, glm::vec3 moved) const;

  gl::Texture maps;
  /// From the eye's frame to each map's texture coordinates and depth.
  std::array<glm::mat4, cascade_count> to_map{};
  /// In metres.
  glm::vec4 texel_sizes{};
};

}  // namespace berm
