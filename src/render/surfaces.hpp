#pragma once

#include <array>
#include <vector>

#include "render/camera.hpp"
#include "render/gl.hpp"
#include "render/programs.hpp"
#include "render/scene.hpp"

namespace berm {

/// Shadows and relief are each kept in this many maps, from near to far. Also in shade.glsl.
inline constexpr int cascade_count = 4;

/// Points of the ground that the camera sees, measured from the eye, in bands by distance. No band
/// is empty.
using Bands = std::array<std::vector<glm::vec3>, cascade_count>;

/// From the eye's frame, with all of the scene between the near and far planes.
glm::mat4 clip_matrix(const Camera& camera, const Scene& scene);

/// What each pixel sees, before any lighting. Triangles are about as small as pixels, so shading
/// them as they are drawn would shade each pixel many times over.
struct Surfaces {
  Surfaces(int columns, int rows);

  Result<void> draw(const Programs& programs, const Scene& scene, const Camera& camera) const;
  /// Of what was drawn. It waits for the drawing to end.
  Result<Bands> find_bands(const Camera& camera) const;

  int width;
  int height;
  /// Along the camera's axis, in metres; 0 for the sky.
  gl::Texture depths;
  gl::Texture normals;
  /// See surfaces.glsl.
  gl::Texture numbers;
  gl::Texture shares;
  /// As `depths`.
  gl::Texture lake_depths;
  gl::Texture lake_flows;
  /// The depth buffer.
  gl::Texture nearest;
};

}  // namespace berm
