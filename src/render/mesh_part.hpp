#pragma once

#include <memory>
#include <optional>

#include "render/gl.hpp"
#include "render/look.hpp"
#include "render/space.hpp"

namespace berm {

struct MeshVertex {
  std::array<float, 3> position;
  std::array<float, 3> normal;
  Look look;
};

/// Triangles in OpenGL's memory, and the box about them.
struct Geometry {
  static std::shared_ptr<const Geometry> upload(std::span<const MeshVertex> vertices,
                                                std::span<const std::uint16_t> indices);

  /// Of anything with positions, normals and indices. `look_of` takes a vertex's number.
  template <class Triangles, class LookOf>
  static std::shared_ptr<const Geometry> of(const Triangles& mesh, LookOf look_of) {
    std::vector<MeshVertex> vertices(mesh.positions.size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
      vertices[i] = {mesh.positions[i], mesh.normals[i], look_of(i)};
    return upload(vertices, mesh.indices);
  }

  gl::Object vertices;
  gl::Object indices;
  GLsizei index_count;
  glm::vec3 low;
  glm::vec3 high;
};

/// A geometry at a place, once or as many copies.
class MeshPart {
 public:
  /// Three rows that take a model's (x, y, z, 1) to a position.
  using Pose = std::array<float, 12>;

  MeshPart(std::shared_ptr<const Geometry> geometry, Vec3 from, std::span<const Pose> poses = {});

  /// With a program that has geometry_vertex.glsl. `offset` is from the eye to the origin.
  void draw(const gl::Program& program, glm::vec3 offset) const;

  Vec3 origin;
  /// Its box, from there.
  glm::vec3 low;
  glm::vec3 high;

 private:
  std::shared_ptr<const Geometry> geometry_;
  gl::Object array_;
  std::optional<gl::Object> poses_;
  GLsizei copies_ = 1;
};

}  // namespace berm
