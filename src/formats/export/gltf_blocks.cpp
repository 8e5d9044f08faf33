#include "base/try.hpp"
#include "formats/export/block_parts.hpp"
#include "formats/export/gltf_file.hpp"

namespace berm {
namespace {

class ChunkAdder {
 public:
  ChunkAdder(const ExportJob& job, GltfFile& file) : job_(job), file_(file) {}

  Result<void> add(const ChunkParts& chunk) {
    tinygltf::Mesh mesh;
    for (const auto& [key, part] : chunk.parts) {
      const Result<int> material = material_of(key.second);
      BERM_TRY(material);
      tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
      primitive.mode = TINYGLTF_MODE_TRIANGLES;
      primitive.material = *material;
      primitive.attributes["POSITION"] = file_.add_positions(part.positions, chunk.origin);
      primitive.attributes["NORMAL"] = file_.add_vectors(part.normals);
      primitive.attributes["TEXCOORD_0"] = file_.add_floats(flattened(part.uvs), 2);
      primitive.indices = file_.add_indices(part.indices);
    }
    file_.add_node(fmt::format("chunk {},{},{}", chunk.key.x, chunk.key.y, chunk.key.z),
                   chunk.origin, GltfFile::append(file_.model().meshes, std::move(mesh)));
    return {};
  }

 private:
  Result<int> material_of(const BlockMaterial& of) {
    if (const auto known = materials_.find(of); known != materials_.end()) return known->second;
    const Result<int> texture = texture_of(of.texture);
    BERM_TRY(texture);
    const BlockType& type = job_.ground.block_set().types[of.type];
    const auto [red, green, blue, alpha] = linear_colour(type);
    tinygltf::Material material;
    material.name = of.name(job_.ground.block_set());
    material.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}[static_cast<int>(type.opacity)];
    material.pbrMetallicRoughness.baseColorFactor = {red, green, blue, alpha};
    material.pbrMetallicRoughness.baseColorTexture.index = *texture;
    material.pbrMetallicRoughness.metallicFactor = 0;
    if (type.glow > 0) {
      material.emissiveFactor = {red * type.glow, green * type.glow, blue * type.glow};
      material.emissiveTexture.index = *texture;
    }
    return materials_[of] = GltfFile::append(file_.model().materials, std::move(material));
  }

  Result<int> texture_of(BlockTexture of) {
    if (const auto known = textures_.find(of); known != textures_.end()) return known->second;
    const Result<std::string> png = png_of(job_, of);
    BERM_TRY(png);
    return textures_[of] = file_.add_texture(*png, GltfFile::Sampling::pixelated);
  }

  const ExportJob& job_;
  GltfFile& file_;
  std::map<BlockMaterial, int> materials_;
  std::map<BlockTexture, int> textures_;
};

}  // namespace

Result<void> add_blocks(const ExportJob& job, GltfFile& file) {
  ChunkAdder adder(job, file);
  return for_each_chunk(job, [&](const ChunkParts& chunk) -> Result<void> {
    BERM_TRY(adder.add(chunk));
    return file.require_room(job);
  });
}

}  // namespace berm
