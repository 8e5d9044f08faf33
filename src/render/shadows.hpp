#pragma once

#include "render/surfaces.hpp"

namespace berm {

/// The scene's depth as the sun sees it: a map for each band, fitted to the points in that band.
struct Shadows {
  /// Until they are drawn, they hold no point.
  explicit Shadows(int texels);

  /// `sun` is the unit vector toward it, and `from` is the eye.
  Result<void> draw(const Programs& programs, const Scene& scene, const Bands& bands, glm::vec3 sun,
                    Vec3 from);

  /// Gives them to the program of shade.glsl, for an eye that may have moved since.
  void bind(const gl::Program& program, int unit, Vec3 from) const;

  int size;
  Vec3 eye{};
  gl::Texture maps;
  /// From the eye's frame to each map's texture coordinates and depth.
  std::array<glm::mat4, cascade_count> to_map{};
  /// In metres.
  glm::vec4 texel_sizes{};
};

}  // namespace berm
