#pragma once

#include <map>
#include <span>
#include <vector>

#include <tiny_gltf.h>

#include <berm/hash.hpp>

#include "formats/export/writers.hpp"

namespace berm {

/// A glTF model as it is put together: a root node at a corner, and nodes under it. Floats hold
/// only offsets within a node; the nodes' translations are doubles, and carry the rest. What is
/// given as a Vec3 is in Berm's axes.
class GltfFile {
 public:
  explicit GltfFile(const ExportJob& job);

  tinygltf::Model& model() { return model_; }

  template <class T>
  static int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
  }

  /// What it gives lasts until the next is added.
  tinygltf::Node& add_node(const std::string& name, Vec3 origin, int mesh);

  /// A `target` of 0 is for what is not a mesh's own.
  int add_view(std::span<const std::byte> bytes, int target = 0);

  /// These give an accessor. Floats come `width` to an element.
  int add_floats(std::span<const float> values, int width,
                 int target = TINYGLTF_TARGET_ARRAY_BUFFER);
  int add_vectors(std::span<const Vec3> vectors, int target = TINYGLTF_TARGET_ARRAY_BUFFER);
  /// For a node that is to be added at `origin`.
  int add_positions(std::vector<Vec3> offsets, Vec3 origin,
                    int target = TINYGLTF_TARGET_ARRAY_BUFFER);
  int add_bytes(std::span<const std::array<std::uint8_t, 4>> values, bool normalized);
  int add_indices(std::span<const std::uint16_t> indices);
  int add_indices(std::span<const std::uint32_t> indices);

  /// For a normal map: which way u runs at each vertex of some triangles.
  int add_tangents(std::span<const Vec3> positions, std::span<const Vec3> normals,
                   std::span<const std::array<float, 2>> uvs,
                   std::span<const std::uint32_t> indices);

  enum class Sampling : std::uint8_t { repeating, pixelated, clamped };
  /// Of the bytes of a PNG or a JPEG, which are stored once however often they are given.
  int add_texture(std::string_view picture, Sampling sampling = Sampling::repeating);
  void use_extension(const std::string& name);

  /// Fails once it is too large for the format.
  Result<void> require_room(const ExportJob& job) const;
  Result<void> write(const ExportJob& job) const;

 private:
  int add_indices(std::span<const std::byte> bytes, int component, std::size_t count);

  Vec3 corner_;
  std::function<Vec3(Vec3)> curvature_;
  tinygltf::Model model_;
  std::map<Hash, int> index_lists_;
  std::map<std::pair<Hash, Sampling>, int> textures_;
};

template <std::size_t width>
std::vector<float> flattened(const std::vector<std::array<float, width>>& elements) {
  std::vector<float> values;
  values.reserve(width * elements.size());
  for (const auto& element : elements) values.insert(values.end(), element.begin(), element.end());
  return values;
}

/// Gives the mesh.
int add_model(const std::string& name, const ExportArt::Model& model, GltfFile& file);

/// Adds a node for each type and square kilometre, with EXT_mesh_gpu_instancing; or else a node for
/// each instance.
Result<void> add_instances(std::span<const Instance> instances, const ExportJob& job,
                           GltfFile& file);

/// The x, y, z and w of the rotation that takes the three axes to these.
std::array<double, 4> quaternion_of(Vec3 x, Vec3 y, Vec3 z);

/// Adds a node for each chunk.
Result<void> add_blocks(const ExportJob& job, GltfFile& file);

}  // namespace berm
