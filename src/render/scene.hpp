#pragma once

#include <span>
#include <vector>

#include <berm/snapshot.hpp>

#include "render/gl.hpp"
#include "render/look.hpp"

namespace berm {

inline glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Tile meshes in OpenGL's memory. Positions are measured from the eye, so floats are enough
/// however far that is from the origin.
class Scene {
 public:
  static Result<Scene> upload(const Snapshot& ground, std::span<const MeshTile> tiles, Vec3 eye,
                              const Progress& progress);

  /// Draws the tiles that `to_clip` may show, nearest first, with a program that is in use and has
  /// the inputs of geometry_vertex.glsl.
  void draw(const gl::Program& program, const glm::mat4& to_clip) const;

  bool empty() const { return tiles_.empty(); }

  /// From the eye to the nearest and the farthest that any tile may be.
  float nearest() const;
  float farthest() const;

 private:
  struct Tile {
    gl::Object array;
    gl::Object vertices;
    gl::Object indices;
    GLsizei index_count;
    glm::vec3 offset;
    glm::vec3 low;
    glm::vec3 high;

    float distance() const;
  };

  void add(const Mesh& mesh, const Palette& palette, Vec3 eye);

  std::vector<Tile> tiles_;
  std::vector<std::size_t> order_;
};

}  // namespace berm
