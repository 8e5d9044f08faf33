#include "render/mesh_part.hpp"

#include <algorithm>
#include <cstddef>

#include <glm/exponential.hpp>

namespace berm {
namespace {

constexpr GLuint first_pose_attribute = 4;

}  // namespace

void MeshVertex::set_tint(glm::vec3 colour, bool is_leafy) {
  const glm::vec3 bytes = glm::sqrt(colour) * 255.0F + 0.5F;
  tint = {static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y),
          static_cast<std::uint8_t>(bytes.z), static_cast<std::uint8_t>(is_leafy ? 255 : 0)};
}

std::shared_ptr<const Geometry> Geometry::upload(std::span<const MeshVertex> vertices,
                                                 std::span<const std::uint32_t> indices,
                                                 MeshLook look) {
  glm::vec3 low(HUGE_VALF);
  glm::vec3 high(-HUGE_VALF);
  for (const std::uint32_t index : indices) {
    const auto [x, y, z] = vertices[index].position;
    low = glm::min(low, {x, y, z});
    high = glm::max(high, {x, y, z});
  }
  // The target is only where a buffer is filled: this one leaves the bound array's indices alone.
  return std::make_shared<const Geometry>(
      Geometry{gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(vertices)),
               gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(indices)),
               static_cast<GLsizei>(indices.size()), low, high, std::move(look)});
}

MeshPart::MeshPart(std::shared_ptr<const Geometry> geometry, Vec3 from, std::span<const Pose> poses)
    : origin(from),
      low(geometry->low),
      high(geometry->high),
      geometry_(std::move(geometry)),
      array_(gl::make_vertex_array()) {
  glBindBuffer(GL_ARRAY_BUFFER, geometry_->vertices.id());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry_->indices.id());
  constexpr GLsizei stride = sizeof(MeshVertex);
  gl::describe_attribute(0, 3, GL_FLOAT, offsetof(MeshVertex, position), stride);
  gl::describe_attribute(1, 3, GL_FLOAT, offsetof(MeshVertex, normal), stride);
  gl::describe_attribute(2, 2, GL_FLOAT, offsetof(MeshVertex, uv), stride);
  gl::describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, tint), stride);
  if (poses.empty()) return;

  const glm::vec3 reach = glm::max(-low, high);
  low = glm::vec3(HUGE_VALF);
  high = -low;
  for (const Pose& pose : poses) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto row = std::span(pose).subspan(std::size_t{4} * axis, 4);
      const float spread = glm::dot(glm::abs(glm::vec3(row[0], row[1], row[2])), reach);
      low[axis] = std::min(low[axis], row[3] - spread);
      high[axis] = std::max(high[axis], row[3] + spread);
    }
  }
  poses_.emplace(gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(poses)));
  copies_ = static_cast<GLsizei>(poses.size());
  for (GLuint row = 0; row < 3; ++row) {
    gl::describe_attribute(first_pose_attribute + row, 4, GL_FLOAT, row * sizeof(glm::vec4),
                           sizeof(Pose));
    glVertexAttribDivisor(first_pose_attribute + row, 1);
  }
}

void MeshPart::draw(const gl::Program& program, glm::vec3 offset) const {
  program.set("offset", offset);
  program.set("is_posed", poses_ ? 1.0F : 0.0F);
  program.set("finish", look().finish);
  constexpr std::array samplers{"albedos", "bumps", "surfaces"};
  for (int unit = 0; unit < std::ssize(samplers) && look().images[unit]; ++unit)
    program.set(samplers[unit], *look().images[unit], unit);
  glBindVertexArray(array_.id());
  glDrawElementsInstanced(GL_TRIANGLES, geometry_->index_count, GL_UNSIGNED_INT, nullptr, copies_);
}

}  // namespace berm
