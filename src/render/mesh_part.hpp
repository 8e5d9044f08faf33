#pragma once

#include <memory>
#include <optional>

#include <glm/vec4.hpp>

#include "render/gl.hpp"
#include "render/space.hpp"

namespace berm {

struct MeshVertex {
  /// Keeps the square root of a linear colour, and whether it is leafy.
  void set_tint(glm::vec3 colour, bool is_leafy = false);

  std::array<float, 3> position;
  std::array<float, 3> normal;
  std::array<float, 2> uv{};
  std::array<std::uint8_t, 4> tint{};
};

/// How geometry_fragment.glsl draws a mesh.
struct MeshLook {
  enum class Kind : std::uint8_t { plain, built_in_model, structure, own_model };

  Kind kind = Kind::plain;
  /// Its uniform of that name.
  glm::vec3 finish{};
  /// Of an own model: its albedo, its normals and its surface.
  std::array<std::shared_ptr<const gl::Texture>, 3> images{};

  bool is_cut_out() const { return kind == Kind::own_model && finish.y > 0; }
};

/// Triangles in OpenGL's memory, and the box about them.
struct Geometry {
  static std::shared_ptr<const Geometry> upload(std::span<const MeshVertex> vertices,
                                                std::span<const std::uint32_t> indices,
                                                MeshLook look = {});

  /// Of anything with positions, normals and indices. `dress(number, vertex)` sets the rest.
  template <class Triangles, class Dress>
  static std::shared_ptr<const Geometry> of(const Triangles& mesh, MeshLook look, Dress dress) {
    std::vector<MeshVertex> vertices(mesh.positions.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      vertices[i] = {mesh.positions[i], mesh.normals[i]};
      dress(i, vertices[i]);
    }
    return upload(vertices, std::vector<std::uint32_t>(mesh.indices.begin(), mesh.indices.end()),
                  std::move(look));
  }

  gl::Object vertices;
  gl::Object indices;
  GLsizei index_count;
  glm::vec3 low;
  glm::vec3 high;
  MeshLook look;
};

/// A geometry at a place, once or as many copies.
class MeshPart {
 public:
  /// Three rows that take a model's (x, y, z, 1) to a position.
  using Pose = std::array<float, 12>;

  MeshPart(std::shared_ptr<const Geometry> geometry, Vec3 from, std::span<const Pose> poses = {});

  /// With a program that has geometry_vertex.glsl. `offset` is from the eye to the origin.
  void draw(const gl::Program& program, glm::vec3 offset) const;

  const MeshLook& look() const { return geometry_->look; }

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
