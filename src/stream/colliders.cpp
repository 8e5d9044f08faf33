#include "stream/colliders.hpp"

#include <map>

namespace berm {
namespace {

class ColliderSorter {
 public:
  explicit ColliderSorter(Vec3 origin) : origin_(origin) {}

  /// `material_of` takes a triangle's first vertex. Each vertex is kept once in each collider.
  template <class Triangles, class MaterialOf>
  void add(const Triangles& mesh, MaterialOf material_of) {
    std::map<Collider::Material, std::vector<std::uint32_t>> numbers;
    const auto moved = [&](float at, double Vec3::* axis) {
      return static_cast<float>(mesh.origin.*axis - origin_.*axis + at);
    };
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const Collider::Material material = material_of(mesh.indices[first]);
      Collider& collider =
          colliders_.try_emplace(material, Collider{material, origin_}).first->second;
      auto& own = numbers.try_emplace(material, mesh.positions.size(), UINT32_MAX).first->second;
      for (const auto vertex : std::span(mesh.indices).subspan(first, 3)) {
        if (own[vertex] == UINT32_MAX) {
          const auto [x, y, z] = mesh.positions[vertex];
          own[vertex] = static_cast<std::uint32_t>(collider.positions.size());
          collider.positions.push_back(
              {moved(x, &Vec3::x), moved(y, &Vec3::y), moved(z, &Vec3::z)});
        }
        collider.indices.push_back(own[vertex]);
      }
    }
  }

  std::vector<Collider> finish() && {
    std::vector<Collider> all;
    all.reserve(colliders_.size());
    for (auto& [material, collider] : colliders_) all.push_back(std::move(collider));
    return all;
  }

 private:
  Vec3 origin_;
  std::map<Collider::Material, Collider> colliders_;
};

}  // namespace

std::vector<Collider> colliders_of(const Mesh& ground, std::span<const Structure> structures) {
  ColliderSorter sorter(ground.origin);
  // A triangle starts at its cell's south-west post.
  sorter.add(ground, [&](std::size_t post) {
    return Collider::Material{ground.classes.empty() ? GroundClass::soil : ground.classes[post][3]};
  });
  for (const Structure& structure : structures) {
    sorter.add(structure, [&](std::size_t /*vertex*/) {
      return Collider::Material{.structure = structure.material};
    });
  }
  return std::move(sorter).finish();
}

std::vector<Collider> colliders_of(const ChunkMeshes& meshes) {
  const auto& [still, animated] = meshes;
  ColliderSorter sorter(still ? still->origin : animated ? animated->origin : Vec3{});
  const auto add = [&](const BlockMesh& mesh) {
    sorter.add(mesh, [&](std::size_t vertex) {
      return Collider::Material{.block_type = mesh.types[vertex]};
    });
  };
  if (still) add(*still);
  if (animated) add(*animated);
  return std::move(sorter).finish();
}

}  // namespace berm
