#pragma once

#include <span>
#include <vector>

#include <berm/snapshot.hpp>

#include "render/gl.hpp"
#include "render/look.hpp"

namespace berm {

inline glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Tile meshes and structures in OpenGL's memory. Positions are measured from the eye, so floats
/// are enough however far that is from the origin.
class Scene {
 public:
  static Result<Scene> upload(const Snapshot& ground, std::span<const MeshTile> tiles,
                              std::span<const Structure> structures, Vec3 eye,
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

  using Triples = std::span<const std::array<float, 3>>;

  template <class LookOf>
  void add(Vec3 from_eye, Triples positions, Triples normals,
           std::span<const std::uint16_t> indices, LookOf look_of);

  std::vector<Tile> tiles_;
  std::vector<std::size_t> order_;
};

}  // namespace berm
