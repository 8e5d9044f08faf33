#pragma once

#include "render/surfaces.hpp"

namespace berm {

/// The lie of the land about each point, which a mesh alone does not tell: a map from above for
/// each band. Red is how much of the sky is in sight. Green and blue are how hollow the ground is,
/// close by and further out, with a half for a plane.
struct ReliefMap {
  /// It needs no OpenGL, so any thread may do it.
  static Result<std::vector<ReliefMap>> survey(const Snapshot& ground, const Bands& bands, Vec3 eye,
                                               int size);

  /// From its south-west post to its north-east one.
  Area area;
  double spacing;
  int columns;
  int rows;
  std::vector<std::array<std::uint8_t, 4>> texels;
};

/// Those maps in OpenGL's memory.
class Relief {
 public:
  /// With none, it holds no point.
  explicit Relief(std::vector<ReliefMap> maps = {});

  /// Gives it to the program of shade.glsl.
  void bind(const gl::Program& program, int unit, Vec3 eye) const;

 private:
  /// Without their texels.
  std::vector<ReliefMap> maps_;
  gl::Texture texture_;
};

}  // namespace berm
