#include <cstring>
#include <fstream>

#include <tiny_gltf.h>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

/// Linear red, green and blue.
std::vector<double> colour_of(GroundClass ground_class) {
  switch (ground_class) {
    case GroundClass::soil:
      return {0.16, 0.24, 0.07, 1};
    case GroundClass::cut:
      return {0.42, 0.31, 0.19, 1};
    case GroundClass::fill:
    case GroundClass::mud:
      return {0.30, 0.22, 0.12, 1};
    case GroundClass::sand:
      return {0.60, 0.50, 0.30, 1};
    case GroundClass::ice:
      return {0.70, 0.80, 0.88, 1};
    default:
      return {0.30, 0.29, 0.28, 1};
  }
}

std::vector<double> numbers_of(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// A root node at the area's south-west corner, and under it a node for each tile. Floats hold
/// only offsets within a tile; the nodes' translations are doubles, and carry the rest.
class GlbBuilder {
 public:
  explicit GlbBuilder(Vec2 corner) : corner_{corner.x, corner.y, 0} {
    model_.asset.version = "2.0";
    model_.asset.generator = fmt::format("Berm {}", version());
    model_.buffers.emplace_back();
    model_.defaultScene = 0;
    model_.scenes.emplace_back().nodes = {0};
    model_.nodes.emplace_back().name = "ground";
    model_.nodes[0].translation = numbers_of(y_up(corner_));
  }

  void add(const Piece& piece) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = add_vectors(piece, &Piece::Vertex::position);
    primitive.attributes["NORMAL"] = add_vectors(piece, &Piece::Vertex::normal);
    tinygltf::Mesh mesh;
    for (const auto& [ground_class, indices] : piece.triangles) {
      primitive.indices = add_indices(indices);
      primitive.material = material_of(ground_class);
      mesh.primitives.push_back(primitive);
    }
    tinygltf::Node node;
    node.name = fmt::format("tile {} {} {}", piece.key.level, piece.key.x, piece.key.y);
    node.translation = numbers_of(y_up(piece.origin - corner_));
    node.mesh = append(model_.meshes, std::move(mesh));
    const int child = append(model_.nodes, std::move(node));
    model_.nodes[0].children.push_back(child);
  }

  const tinygltf::Model& model() const { return model_; }

 private:
  template <class T>
  static int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
  }

  int add_accessor(tinygltf::Accessor accessor, std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& data = model_.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    data.resize(data.size() + (bytes.size() + 3) / 4 * 4);
    std::memcpy(&data[view.byteOffset], bytes.data(), bytes.size());
    accessor.bufferView = append(model_.bufferViews, std::move(view));
    return append(model_.accessors, std::move(accessor));
  }

  int add_vectors(const Piece& piece, Vec3 Piece::Vertex::* member) {
    tinygltf::Accessor accessor;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = TINYGLTF_TYPE_VEC3;
    accessor.count = piece.vertices.size();
    accessor.minValues.assign(3, HUGE_VAL);
    accessor.maxValues.assign(3, -HUGE_VAL);
    std::vector<float> values;
    values.reserve(3 * piece.vertices.size());
    for (const Piece::Vertex& vertex : piece.vertices) {
      const Vec3 vector = y_up(vertex.*member);
      for (const double value : {vector.x, vector.y, vector.z})
        values.push_back(static_cast<float>(value));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      accessor.minValues[i % 3] = std::min<double>(accessor.minValues[i % 3], values[i]);
      accessor.maxValues[i % 3] = std::max<double>(accessor.maxValues[i % 3], values[i]);
    }
    return add_accessor(std::move(accessor), std::as_bytes(std::span(values)),
                        TINYGLTF_TARGET_ARRAY_BUFFER);
  }

  /// Most tiles are whole, and so share one list of indices.
  int add_indices(std::span<const std::uint16_t> indices) {
    const auto [known, is_new] = index_lists_.try_emplace(hash_of(std::as_bytes(indices)));
    if (!is_new) return known->second;
    tinygltf::Accessor accessor;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.count = indices.size();
    return known->second = add_accessor(std::move(accessor), std::as_bytes(indices),
                                        TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  }

  int material_of(GroundClass ground_class) {
    const auto [known, is_new] = materials_.try_emplace(ground_class);
    if (!is_new) return known->second;
    tinygltf::Material material;
    material.name = name_of(ground_class);
    material.pbrMetallicRoughness.baseColorFactor = colour_of(ground_class);
    material.pbrMetallicRoughness.metallicFactor = 0;
    return known->second = append(model_.materials, std::move(material));
  }

  Vec3 corner_;
  tinygltf::Model model_;
  std::map<Hash, int> index_lists_;
  std::map<GroundClass, int> materials_;
};

}  // namespace

Result<void> write_glb(ExportJob& job) {
  GlbBuilder builder(job.area.min);
  BERM_TRY(for_each_piece(job, [&](const Piece& piece) {
    builder.add(piece);
    return Result<void>();
  }));
  std::ofstream out(job.path, std::ios::binary);
  constexpr bool pretty = false;
  constexpr bool binary = true;
  const bool written =
      tinygltf::TinyGLTF().WriteGltfSceneToStream(&builder.model(), out, pretty, binary);
  out.close();
  if (!written || !out) return cannot_write(job.name);
  return {};
}

}  // namespace berm
