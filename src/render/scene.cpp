#include "render/scene.hpp"

#include <algorithm>
#include <cstddef>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/vectors.hpp"

namespace berm {
namespace {

struct Vertex {
  std::array<float, 3> position;
  std::array<float, 3> normal;
  Look look;
};

void describe_attribute(GLuint index, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(index);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const auto* pointer = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(index, size, type, GL_TRUE, sizeof(Vertex), pointer);
}

/// Whether all of a box lies beyond one of the four sides of a view.
bool is_outside(glm::vec3 low, glm::vec3 high, const glm::mat4& to_clip) {
  glm::bvec4 beyond(true);
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec4 at =
        to_clip * glm::vec4(glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1);
    beyond = beyond && glm::bvec4(at.x<-at.w, at.x> at.w, at.y<-at.w, at.y> at.w);
  }
  return glm::any(beyond);
}

}  // namespace

Result<void> Scene::create(const StreamedTile& tile) {
  const Mesh& mesh = tile.mesh;
  upload(mesh, tile.key, [&](std::size_t vertex) {
    if (look_ != DebugLook::none) return Palette::look_of(look_, tile, vertex);
    if (mesh.paint.empty() && mesh.classes.empty()) return Look{};
    return palette_.look_of(
        mesh.paint.empty() ? PaintMix{} : mesh.paint[vertex],
        mesh.classes.empty() ? std::array<GroundClass, 4>{} : mesh.classes[vertex]);
  });
  return gl::check_errors();
}

void Scene::remove(TileKey key) {
  std::erase_if(tiles_, [&](const auto& entry) { return entry.second.key == key; });
}

void Scene::add(const Structure& structure) {
  upload(structure, std::nullopt,
         [&](std::size_t /*vertex*/) { return Palette::look_of(structure.material); });
}

template <class Shape, class LookOf>
void Scene::upload(const Shape& mesh, std::optional<TileKey> key, LookOf look_of) {
  const auto& positions = mesh.positions;
  const std::span indices(mesh.indices);
  if (indices.empty()) return;
  std::vector<Vertex> vertices(positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = {positions[i], mesh.normals[i], look_of(i)};
  glm::vec3 low(HUGE_VALF);
  glm::vec3 high(-HUGE_VALF);
  for (const std::uint16_t index : indices) {
    const glm::vec3 position(positions[index][0], positions[index][1], positions[index][2]);
    low = glm::min(low, position);
    high = glm::max(high, position);
  }

  const glm::vec3 offset = to_glm(mesh.origin - eye_);
  tiles_.emplace(
      glm::length(glm::clamp(glm::vec3(0), offset + low, offset + high)),
      Tile{gl::make_vertex_array(),
           gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(std::span(vertices))),
           gl::make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(indices)),
           static_cast<GLsizei>(indices.size()), offset, offset + low, offset + high, key});
  describe_attribute(0, 3, GL_FLOAT, offsetof(Vertex, position));
  describe_attribute(1, 3, GL_FLOAT, offsetof(Vertex, normal));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, earthworks));
  describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, coats));
  describe_attribute(4, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, tint));
}

void Scene::draw(const gl::Program& program, const glm::mat4& to_clip) const {
  program.set("to_clip", to_clip);
  for (const auto& [distance, tile] : tiles_) {
    if (is_outside(tile.low, tile.high, to_clip)) continue;
    program.set("offset", tile.offset);
    glBindVertexArray(tile.array.id());
    glDrawElements(GL_TRIANGLES, tile.index_count, GL_UNSIGNED_SHORT, nullptr);
  }
}

float Scene::nearest() const { return tiles_.empty() ? 1 : tiles_.begin()->first; }

float Scene::farthest() const {
  float distance = 1;
  for (const auto& [nearest, tile] : tiles_)
    distance = std::max(distance, glm::length(glm::max(-tile.low, tile.high)));
  return distance;
}

}  // namespace berm
