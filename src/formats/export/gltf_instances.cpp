#include <algorithm>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/export/gltf_file.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

constexpr const char* instancing = "EXT_mesh_gpu_instancing";

/// The side of the square that one node holds, in metres: floats are good to 0.1 mm across it.
constexpr double node_side = 1024;

constexpr std::size_t max_instance_nodes = std::size_t{1} << 20U;

/// In glTF's axes.
std::array<double, 4> rotation_of(const Instance& instance) {
  const auto [x, y, z, w] =
      quaternion_of(instance.forward, cross(instance.up, instance.forward), instance.up);
  return {x, z, 0 - y, w};
}

tinygltf::Material material_of(const TexturedModel::Material& own, const ExportArt::Model& model,
                               GltfFile& file) {
  tinygltf::Material material;
  material.name = own.name;
  material.doubleSided = own.is_two_sided;
  if (own.alpha_cutoff > 0) {
    material.alphaMode = "MASK";
    material.alphaCutoff = own.alpha_cutoff;
  }
  const auto texture = [&](std::optional<std::uint32_t> image) {
    return image ? file.add_texture(model.images[*image]) : -1;
  };
  tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  pbr.baseColorFactor.assign(own.colour.begin(), own.colour.end());
  pbr.roughnessFactor = own.roughness;
  pbr.metallicFactor = own.metalness;
  pbr.baseColorTexture.index = texture(own.albedo_image);
  pbr.metallicRoughnessTexture.index = texture(own.surface_image);
  material.normalTexture.index = texture(own.normal_image);
  return material;
}

std::vector<Vec3> vectors_of(std::span<const std::array<float, 3>> floats) {
  std::vector<Vec3> all;
  all.reserve(floats.size());
  for (const auto [x, y, z] : floats) all.push_back({x, y, z});
  return all;
}

void add_each(std::span<const Instance* const> group, const std::string& name, int mesh,
              GltfFile& file) {
  for (const Instance* instance : group) {
    tinygltf::Node& node = file.add_node(name, instance->position, mesh);
    std::ranges::copy(rotation_of(*instance), std::back_inserter(node.rotation));
    node.scale = {instance->scale.x, instance->scale.z, instance->scale.y};
  }
}

void add_group(std::span<const Instance* const> group, const std::string& name, int mesh,
               GltfFile& file) {
  const Vec3 origin = group.front()->position;
  std::vector<Vec3> offsets;
  std::vector<float> rotations;
  std::vector<float> scales;
  for (const Instance* instance : group) {
    offsets.push_back(instance->position - origin);
    for (const double part : rotation_of(*instance)) rotations.push_back(static_cast<float>(part));
    for (const double scale : {instance->scale.x, instance->scale.z, instance->scale.y})
      scales.push_back(static_cast<float>(scale));
  }
  using tinygltf::Value;
  const Value::Object attributes{{"TRANSLATION", Value(file.add_positions(offsets, origin, 0))},
                                 {"ROTATION", Value(file.add_floats(rotations, 4, 0))},
                                 {"SCALE", Value(file.add_floats(scales, 3, 0))}};
  file.add_node(name, origin, mesh).extensions[instancing] =
      Value(Value::Object{{"attributes", Value(attributes)}});
}

}  // namespace

// By Shepperd's method.
std::array<double, 4> quaternion_of(Vec3 x, Vec3 y, Vec3 z) {
  // Each is the quaternion times four times one of its own parts; the largest is the most exact.
  const std::array<std::array<double, 4>, 4> multiples{
      {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
       {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
       {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
       {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
  std::size_t best = 0;
  for (std::size_t part = 1; part < 4; ++part)
    best = multiples[part][part] > multiples[best][best] ? part : best;
  std::array<double, 4> quaternion = multiples[best];
  for (double& part : quaternion) part /= 2 * std::sqrt(multiples[best][best]);
  return quaternion;
}

int add_model(const std::string& name, const ExportArt::Model& model, GltfFile& file) {
  std::map<std::uint32_t, int> materials;
  tinygltf::Mesh mesh;
  mesh.name = name;
  for (const TexturedModel::Part& part : model.shape.details.front()) {
    const TexturedModel::Material& own = model.shape.materials[part.material];
    const auto [material, is_new] = materials.try_emplace(part.material);
    if (is_new)
      material->second = GltfFile::append(file.model().materials, material_of(own, model, file));
    const std::vector<Vec3> positions = vectors_of(part.positions);
    const std::vector<Vec3> normals = vectors_of(part.normals);
    tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = material->second;
    primitive.indices = file.add_indices(part.indices);
    primitive.attributes["POSITION"] = file.add_vectors(positions);
    primitive.attributes["NORMAL"] = file.add_vectors(normals);
    if (!part.colours.empty())
      primitive.attributes["COLOR_0"] = file.add_floats(flattened(part.colours), 3);
    std::vector<std::array<float, 2>> uvs = part.uvs;
    if (own.albedo_image || own.normal_image || own.surface_image) uvs.resize(positions.size());
    if (!uvs.empty()) primitive.attributes["TEXCOORD_0"] = file.add_floats(flattened(uvs), 2);
    if (own.normal_image)
      primitive.attributes["TANGENT"] = file.add_tangents(positions, normals, uvs, part.indices);
  }
  return GltfFile::append(file.model().meshes, std::move(mesh));
}

Result<void> add_instances(std::span<const Instance> instances, const ExportJob& job,
                           GltfFile& file) {
  if (instances.empty()) return {};
  if (job.settings.instancing) file.use_extension(instancing);
  if (!job.settings.instancing && instances.size() > max_instance_nodes) {
    return fail(ErrorCode::limit,
                "{}: would have a node for each of {} instances, and the limit is {}; choose a "
                "smaller --area",
                job.name, instances.size(), max_instance_nodes);
  }
  std::map<std::size_t, std::map<std::array<std::int64_t, 2>, std::vector<const Instance*>>> groups;
  for (const Instance& instance : instances) {
    const Vec2 squares = plan(instance.position) * (1 / node_side);
    groups[instance.type][{floor_to_int(squares.y), floor_to_int(squares.x)}].push_back(&instance);
  }
  for (const auto& [type, squares] : groups) {
    const Result<const ExportArt::Model*> model = job.art.model(type);
    BERM_TRY(model);
    const std::string& name = job.ground.instance_types()[type].name;
    const int mesh = add_model(name, **model, file);
    for (const auto& [square, group] : squares)
      (job.settings.instancing ? add_group : add_each)(group, name, mesh, file);
    BERM_TRY(file.require_room(job));
  }
  return {};
}

}  // namespace berm
