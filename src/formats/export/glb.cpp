#include <algorithm>
#include <cstring>
#include <fstream>

#include <tiny_gltf.h>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

std::vector<double> numbers_of(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// A root node at the area's south-west corner, and under it a node for each tile. Floats hold
/// only offsets within a tile; the nodes' translations are doubles, and carry the rest.
class GlbBuilder {
 public:
  GlbBuilder(Vec2 corner, const std::vector<std::string>& layers)
      : corner_{corner.x, corner.y, 0}, layers_(layers) {
    model_.asset.version = "2.0";
    model_.asset.generator = fmt::format("Berm {}", version());
    model_.buffers.emplace_back();
    model_.defaultScene = 0;
    model_.scenes.emplace_back().nodes = {0};
    model_.nodes.emplace_back().name = "ground";
    model_.nodes[0].extras = tinygltf::Value(tinygltf::Value::Object{
        {"paint_layers", tinygltf::Value(tinygltf::Value::Array(layers.begin(), layers.end()))}});
    model_.nodes[0].translation = numbers_of(y_up(corner_));
  }

  void add(const Piece& piece) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = add_vectors(piece, &Piece::Vertex::position);
    primitive.attributes["NORMAL"] = add_vectors(piece, &Piece::Vertex::normal);
    if (piece.is_painted) {
      primitive.attributes["_PAINT_LAYERS"] = add_paint(piece, &PaintMix::layers);
      primitive.attributes["_PAINT_WEIGHTS"] = add_paint(piece, &PaintMix::weights);
    }
    tinygltf::Mesh mesh;
    for (const auto& [makeup, indices] : piece.triangles) {
      primitive.indices = add_indices(indices);
      primitive.material = material_of(makeup);
      mesh.primitives.push_back(primitive);
    }
    tinygltf::Node node;
    node.name = piece.name;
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

  int add_paint(const Piece& piece, std::array<std::uint8_t, 4> PaintMix::* member) {
    tinygltf::Accessor accessor;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    accessor.type = TINYGLTF_TYPE_VEC4;
    accessor.normalized = member == &PaintMix::weights;
    accessor.count = piece.vertices.size();
    std::vector<std::array<std::uint8_t, 4>> values(piece.vertices.size());
    std::ranges::transform(piece.vertices, values.begin(),
                           [&](const Piece::Vertex& vertex) { return vertex.paint.*member; });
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

  int material_of(Makeup makeup) {
    const auto [known, is_new] = materials_.try_emplace(makeup);
    if (!is_new) return known->second;
    tinygltf::Material material;
    material.name = makeup.name(layers_);
    const auto [red, green, blue] = makeup.albedo(layers_);
    material.pbrMetallicRoughness.baseColorFactor = {red, green, blue, 1};
    material.pbrMetallicRoughness.metallicFactor = 0;
    return known->second = append(model_.materials, std::move(material));
  }

  Vec3 corner_;
  const std::vector<std::string>& layers_;
  tinygltf::Model model_;
  std::map<Hash, int> index_lists_;
  std::map<Makeup, int> materials_;
};

}  // namespace

Result<void> write_glb(ExportJob& job) {
  GlbBuilder builder(job.area.min, job.ground.paint_layers());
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
