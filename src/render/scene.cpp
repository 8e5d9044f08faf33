#include "render/scene.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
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

Result<Scene> Scene::upload(const Snapshot& ground, std::span<const MeshTile> tiles,
                            std::span<const Structure> structures, Vec3 eye,
                            const Progress& progress) {
  Scene scene;
  const Palette palette(ground.paint_layers());
  double done = 0;
  for (const MeshTile& tile : tiles) {
    BERM_TRY(report(progress, done++ / static_cast<double>(tiles.size())));
    const Result<Mesh> mesh = ground.mesh(tile);
    BERM_TRY(mesh);
    scene.add(mesh->origin - eye, mesh->positions, mesh->normals, mesh->indices,
              [&](std::size_t vertex) {
                if (mesh->paint.empty() && mesh->classes.empty()) return Look{};
                return palette.look_of(
                    mesh->paint.empty() ? PaintMix{} : mesh->paint[vertex],
                    mesh->classes.empty() ? std::array<GroundClass, 4>{} : mesh->classes[vertex]);
              });
  }
  for (const Structure& structure : structures) {
    scene.add(structure.origin - eye, structure.positions, structure.normals, structure.indices,
              [&](std::size_t /*vertex*/) { return Palette::look_of(structure.material); });
  }
  scene.order_.resize(scene.tiles_.size());
  std::iota(scene.order_.begin(), scene.order_.end(), 0);
  std::ranges::sort(scene.order_, {}, [&](std::size_t index) {
    return std::pair(scene.tiles_[index].distance(), index);
  });
  return scene;
}

template <class LookOf>
void Scene::add(Vec3 from_eye, Triples positions, Triples normals,
                std::span<const std::uint16_t> indices, LookOf look_of) {
  if (indices.empty()) return;
  std::vector<Vertex> vertices(positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = {positions[i], normals[i], look_of(i)};
  glm::vec3 low(HUGE_VALF);
  glm::vec3 high(-HUGE_VALF);
  for (const std::uint16_t index : indices) {
    const glm::vec3 position(positions[index][0], positions[index][1], positions[index][2]);
    low = glm::min(low, position);
    high = glm::max(high, position);
  }

  const glm::vec3 offset = to_glm(from_eye);
  tiles_.push_back({gl::make_vertex_array(),
                    gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(std::span(vertices))),
                    gl::make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(indices)),
                    static_cast<GLsizei>(indices.size()), offset, offset + low, offset + high});
  describe_attribute(0, 3, GL_FLOAT, offsetof(Vertex, position));
  describe_attribute(1, 3, GL_FLOAT, offsetof(Vertex, normal));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, earthworks));
  describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, coats));
  describe_attribute(4, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, tint));
}

void Scene::draw(const gl::Program& program, const glm::mat4& to_clip) const {
  program.set("to_clip", to_clip);
  for (const std::size_t index : order_) {
    const Tile& tile = tiles_[index];
    if (is_outside(tile.low, tile.high, to_clip)) continue;
    program.set("offset", tile.offset);
    glBindVertexArray(tile.array.id());
    glDrawElements(GL_TRIANGLES, tile.index_count, GL_UNSIGNED_SHORT, nullptr);
  }
}

float Scene::Tile::distance() const { return glm::length(glm::clamp(glm::vec3(0), low, high)); }

float Scene::nearest() const { return order_.empty() ? 1 : tiles_[order_.front()].distance(); }

float Scene::farthest() const {
  float distance = 1;
  for (const Tile& tile : tiles_)
    distance = std::max(distance, glm::length(glm::max(-tile.low, tile.high)));
  return distance;
}

}  // namespace berm
