#include "formats/meshes.hpp"

#include <cstring>
#include <sstream>

#include "base/vectors.hpp"

namespace berm::test {
namespace {

Vec3 from_y_up(Vec3 at) { return {at.x, -at.z, at.y}; }

template <class T>
std::vector<T> read_accessor(const tinygltf::Model& model, int index) {
  const tinygltf::Accessor& accessor = model.accessors.at(index);
  std::vector<T> values(accessor.count);
  std::memcpy(values.data(),
              &model.buffers.at(0).data.at(model.bufferViews.at(accessor.bufferView).byteOffset),
              values.size() * sizeof(T));
  return values;
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& model, int index) {
  if (model.accessors.at(index).componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
    return read_accessor<std::uint32_t>(model, index);
  const auto narrow = read_accessor<std::uint16_t>(model, index);
  return {narrow.begin(), narrow.end()};
}

void read_node(const tinygltf::Model& model, int index, Vec3 offset,
               std::vector<Triangle>& triangles) {
  const tinygltf::Node& node = model.nodes.at(index);
  offset = offset + Vec3{node.translation.at(0), node.translation.at(1), node.translation.at(2)};
  for (const int child : node.children) read_node(model, child, offset, triangles);
  if (node.mesh < 0) return;
  for (const tinygltf::Primitive& primitive : model.meshes.at(node.mesh).primitives) {
    const auto positions =
        read_accessor<std::array<float, 3>>(model, primitive.attributes.at("POSITION"));
    const std::vector<std::uint32_t> indices = read_indices(model, primitive.indices);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (i % 3 == 0) triangles.emplace_back();
      const auto [x, y, z] = positions.at(indices[i]);
      triangles.back()[i % 3] = from_y_up(offset + Vec3{x, y, z});
    }
  }
}

}  // namespace

std::vector<Triangle> read_obj(const fs::path& file) {
  std::istringstream text(read_file(file));
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  for (std::string word; text >> word;) {
    if (Vec3 at; word == "v" && text >> at.x >> at.y >> at.z) vertices.push_back(from_y_up(at));
    if (word != "f") continue;
    for (Vec3& corner : triangles.emplace_back()) {
      text >> word;
      corner = vertices.at(std::stoul(word) - 1);
    }
  }
  return triangles;
}

tinygltf::Model open_glb(const fs::path& file) {
  tinygltf::Model model;
  std::string error;
  EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &error, file)) << error;
  return model;
}

std::vector<Triangle> read_glb(const fs::path& file) {
  const tinygltf::Model model = open_glb(file);
  std::vector<Triangle> triangles;
  for (const int node : model.scenes.at(0).nodes) read_node(model, node, {}, triangles);
  return triangles;
}

}  // namespace berm::test
