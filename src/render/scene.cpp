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

constexpr GLuint first_pose_attribute = 5;

}  // namespace

Result<void> Scene::create(const StreamedTile& tile) {
  const Mesh& mesh = tile.mesh;
  if (mesh.indices.empty()) return {};
  const auto look_at = [&](std::size_t vertex) {
    if (look_ != DebugLook::none) return Palette::look_of(look_, tile, vertex);
    if (mesh.paint.empty() && mesh.classes.empty()) return Look{};
    return palette_.look_of(
        mesh.paint.empty() ? PaintMix{} : mesh.paint[vertex],
        mesh.classes.empty() ? std::array<GroundClass, 4>{} : mesh.classes[vertex]);
  };
  tiles_.emplace(tile.key, part_of(upload(mesh, look_at), mesh.origin));
  return gl::check_errors();
}

Result<void> Scene::create_chunk(const StreamedChunk& chunk) { return blocks_.add(chunk); }

void Scene::set_structures(std::span<const Structure> structures) {
  structures_.clear();
  for (const Structure& structure : structures) {
    const auto look_at = [&](std::size_t /*vertex*/) {
      return Palette::look_of(structure.material);
    };
    if (!structure.indices.empty())
      structures_.push_back(part_of(upload(structure, look_at), structure.origin));
  }
}

void Scene::add(const InstanceType& type, int detail, Vec3 origin, std::span<const Pose> poses) {
  if (poses.empty()) return;
  std::shared_ptr<const Geometry>& geometry = models_[{type.model, type.height, detail}];
  if (!geometry) {
    const InstanceModel model = model_of(type, detail);
    geometry = upload(
        model, [&](std::size_t vertex) { return Palette::look_of(type, model.colours[vertex]); });
  }
  const glm::vec3 reach = glm::max(-geometry->low, geometry->high);
  glm::vec3 low(HUGE_VALF);
  glm::vec3 high(-HUGE_VALF);
  for (const Pose& pose : poses) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto row = std::span(pose).subspan(std::size_t{4} * axis, 4);
      const float spread = glm::dot(glm::abs(glm::vec3(row[0], row[1], row[2])), reach);
      low[axis] = std::min(low[axis], row[3] - spread);
      high[axis] = std::max(high[axis], row[3] + spread);
    }
  }
  Part& stand = stands_.emplace_back(part_of(geometry, origin));
  stand.low = low;
  stand.high = high;
  stand.poses.emplace(gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(poses)));
  stand.copies = static_cast<GLsizei>(poses.size());
  for (GLuint row = 0; row < 3; ++row) {
    gl::describe_attribute(first_pose_attribute + row, 4, GL_FLOAT, row * sizeof(glm::vec4),
                           sizeof(Pose));
    glVertexAttribDivisor(first_pose_attribute + row, 1);
  }
}

template <class Shape, class LookOf>
std::shared_ptr<const Scene::Geometry> Scene::upload(const Shape& mesh, LookOf look_of) {
  const auto& positions = mesh.positions;
  const std::span indices(mesh.indices);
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

  // The target is only where a buffer is filled: this one leaves the bound array's indices alone.
  return std::make_shared<const Geometry>(
      Geometry{gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(std::span(vertices))),
               gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(indices)),
               static_cast<GLsizei>(indices.size()), low, high});
}

Scene::Part Scene::part_of(const std::shared_ptr<const Geometry>& geometry, Vec3 origin) {
  Part part{geometry, gl::make_vertex_array(), origin, geometry->low, geometry->high};
  glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices.id());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices.id());
  constexpr GLsizei stride = sizeof(Vertex);
  gl::describe_attribute(0, 3, GL_FLOAT, offsetof(Vertex, position), stride);
  gl::describe_attribute(1, 3, GL_FLOAT, offsetof(Vertex, normal), stride);
  gl::describe_attribute(2, 4, GL_UNSIGNED_BYTE,
                         offsetof(Vertex, look) + offsetof(Look, earthworks), stride);
  gl::describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, coats),
                         stride);
  gl::describe_attribute(4, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, look) + offsetof(Look, tint),
                         stride);
  return part;
}

Result<void> Scene::prepare(Vec3 eye, std::uint64_t phase) {
  in_order_.clear();
  const auto place = [&](const Part& part) {
    const glm::vec3 offset = to_glm(part.origin - eye);
    in_order_.push_back({&part, offset, DepthRange::of(offset + part.low, offset + part.high)});
  };
  for (const auto& [key, tile] : tiles_) place(tile);
  std::ranges::for_each(structures_, place);
  std::ranges::for_each(stands_, place);
  std::ranges::stable_sort(in_order_, {}, [](const Placed& each) { return each.depths.nearest; });
  return blocks_.prepare(eye, phase);
}

void Scene::draw(const gl::Program& program, const glm::mat4& to_clip) const {
  program.use();
  program.set("to_clip", to_clip);
  for (const auto& [part, offset, depths] : in_order_) {
    if (is_outside(offset + part->low, offset + part->high, to_clip)) continue;
    program.set("offset", offset);
    glBindVertexArray(part->array.id());
    program.set("is_posed", part->poses ? 1.0F : 0.0F);
    glDrawElementsInstanced(GL_TRIANGLES, part->geometry->index_count, GL_UNSIGNED_SHORT, nullptr,
                            part->copies);
  }
}

DepthRange Scene::depth_range() const {
  DepthRange range = blocks_.depth_range();
  for (const Placed& each : in_order_) range.add(each.depths);
  return range;
}

}  // namespace berm
