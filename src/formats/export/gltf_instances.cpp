#include <algorithm>
#include <tuple>

#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/export/gltf_file.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

constexpr const char* instancing = "EXT_mesh_gpu_instancing";

/// The side of the square that one node holds, in metres: floats are good to 0.1 mm across it.
constexpr double node_side = 1024;

/// As a quaternion in glTF's axes, by Shepperd's method.
std::array<float, 4> rotation_of(const Instance& instance) {
  const Vec3 x = instance.forward;
  const Vec3 y = cross(instance.up, x);
  const Vec3 z = instance.up;
  // Each is the quaternion times four times one of its own parts; the largest is the most exact.
  const std::array<std::array<double, 4>, 4> multiples{
      {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
       {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
       {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
       {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
  std::size_t best = 0;
  for (std::size_t part = 1; part < 4; ++part)
    best = multiples[part][part] > multiples[best][best] ? part : best;
  const auto part = [&](std::size_t index) {
    return static_cast<float>(multiples[best][index] / (2 * std::sqrt(multiples[best][best])));
  };
  return {part(0), part(2), -part(1), part(3)};
}

int add_model(const InstanceType& type, GltfFile& file) {
  const InstanceModel model = model_of(type, exported_detail);
  const auto vectors = [&](const std::vector<std::array<float, 3>>& floats) {
    std::vector<Vec3> all;
    all.reserve(floats.size());
    for (const auto [x, y, z] : floats) all.push_back({x, y, z});
    return file.add_vectors(all);
  };
  tinygltf::Material material;
  material.name = type.name;
  material.pbrMetallicRoughness.metallicFactor = 0;
  material.doubleSided = true;
  tinygltf::Mesh mesh;
  mesh.name = type.name;
  tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.attributes["POSITION"] = vectors(model.positions);
  primitive.attributes["NORMAL"] = vectors(model.normals);
  primitive.attributes["COLOR_0"] = file.add_floats(flattened(model.colours), 3);
  primitive.indices = file.add_indices(model.indices);
  primitive.material = GltfFile::append(file.model().materials, std::move(material));
  return GltfFile::append(file.model().meshes, std::move(mesh));
}

void add_group(std::span<const Instance* const> group, const std::string& name, int mesh,
               GltfFile& file) {
  const Vec3 origin = group.front()->position;
  std::vector<Vec3> offsets;
  std::vector<std::array<float, 4>> rotations;
  std::vector<float> scales;
  for (const Instance* instance : group) {
    offsets.push_back(instance->position - origin);
    rotations.push_back(rotation_of(*instance));
    for (const double scale : {instance->scale.x, instance->scale.z, instance->scale.y})
      scales.push_back(static_cast<float>(scale));
  }
  using tinygltf::Value;
  const Value::Object attributes{{"TRANSLATION", Value(file.add_positions(offsets, origin, 0))},
                                 {"ROTATION", Value(file.add_floats(flattened(rotations), 4, 0))},
                                 {"SCALE", Value(file.add_floats(scales, 3, 0))}};
  file.add_node(name, origin, mesh).extensions[instancing] =
      Value(Value::Object{{"attributes", Value(attributes)}});
}

}  // namespace

void add_instances(std::span<const Instance> instances, std::span<const InstanceType> types,
                   GltfFile& file) {
  if (instances.empty()) return;
  file.model().extensionsUsed.emplace_back(instancing);
  std::map<std::size_t, std::map<std::array<std::int64_t, 2>, std::vector<const Instance*>>> groups;
  for (const Instance& instance : instances) {
    const Vec2 squares = plan(instance.position) * (1 / node_side);
    groups[instance.type][{floor_to_int(squares.y), floor_to_int(squares.x)}].push_back(&instance);
  }
  for (const auto& [type, squares] : groups) {
    const int mesh = add_model(types[type], file);
    for (const auto& [square, group] : squares) add_group(group, types[type].name, mesh, file);
  }
}

}  // namespace berm
