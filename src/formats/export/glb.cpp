#include <algorithm>

#include "base/try.hpp"
#include "formats/export/gltf_file.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

/// Adds a node for each tile and structure.
class PieceAdder {
 public:
  PieceAdder(GltfFile& file, const std::vector<std::string>& layers)
      : file_(file), layers_(layers) {
    file_.model().nodes[0].extras = tinygltf::Value(tinygltf::Value::Object{
        {"paint_layers", tinygltf::Value(tinygltf::Value::Array(layers.begin(), layers.end()))}});
  }

  void add(const Piece& piece) {
    using Vertex = Piece::Vertex;
    const auto each = [&](auto part) {
      std::vector<decltype(part(Vertex{}))> parts(piece.vertices.size());
      std::ranges::transform(piece.vertices, parts.begin(), part);
      return parts;
    };
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] =
        file_.add_positions(each([](const Vertex& at) { return at.position; }), piece.origin);
    primitive.attributes["NORMAL"] =
        file_.add_vectors(each([](const Vertex& at) { return at.normal; }));
    if (piece.is_painted) {
      primitive.attributes["_PAINT_LAYERS"] =
          file_.add_bytes(each([](const Vertex& at) { return at.paint.layers; }), false);
      primitive.attributes["_PAINT_WEIGHTS"] =
          file_.add_bytes(each([](const Vertex& at) { return at.paint.weights; }), true);
    }
    tinygltf::Mesh mesh;
    for (const auto& [makeup, indices] : piece.triangles) {
      primitive.indices = file_.add_indices(indices);
      primitive.material = material_of(makeup);
      mesh.primitives.push_back(primitive);
    }
    file_.add_node(piece.name, piece.origin,
                   GltfFile::append(file_.model().meshes, std::move(mesh)));
  }

 private:
  int material_of(const Makeup& makeup) {
    const auto [known, is_new] = materials_.try_emplace(makeup);
    if (!is_new) return known->second;
    tinygltf::Material material;
    material.name = makeup.name(layers_);
    const auto [red, green, blue] = makeup.albedo(layers_);
    material.pbrMetallicRoughness.baseColorFactor = {red, green, blue, 1};
    material.pbrMetallicRoughness.metallicFactor = 0;
    return known->second = GltfFile::append(file_.model().materials, std::move(material));
  }

  GltfFile& file_;
  const std::vector<std::string>& layers_;
  std::map<Makeup, int> materials_;
};

}  // namespace

Result<bool> try_glb(ExportJob& job) {
  GltfFile file(job);
  PieceAdder adder(file, job.ground.paint_layers());
  BERM_TRY(for_each_piece(job, [&](const Piece& piece) {
    adder.add(piece);
    return Result<void>();
  }));
  Result<std::vector<Instance>> instances = instances_of(job);
  BERM_TRY(instances);
  for (Instance& instance : job.curvature ? std::span(*instances) : std::span<Instance>()) {
    const auto turned = [&](Vec3 way) {
      return job.curvature(instance.position + way) - job.curvature(instance.position);
    };
    const Vec3 left = turned(cross(instance.up, instance.forward));
    instance.up = normalized(turned(instance.up));
    instance.forward = normalized(cross(left, instance.up));
  }
  add_instances(*instances, job.ground.instance_types(), file);
  BERM_TRY(add_blocks(job, file));
  if (file.model().meshes.empty()) return false;
  BERM_TRY(file.write(job));
  return true;
}

Result<void> write_glb(ExportJob& job) {
  const Result<bool> has_content = try_glb(job);
  BERM_TRY(has_content);
  if (!*has_content) return nothing_to_export(job);
  return {};
}

}  // namespace berm
