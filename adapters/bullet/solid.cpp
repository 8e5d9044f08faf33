#include "solid.hpp"

namespace berm {
namespace {

btStridingMeshInterface* filled(btTriangleIndexVertexArray& triangles, const Collider& collider) {
  btIndexedMesh mesh;
  mesh.m_numTriangles = static_cast<int>(collider.indices.size() / 3);
  mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(collider.indices.data());
  mesh.m_triangleIndexStride = 3 * sizeof(collider.indices[0]);
  mesh.m_numVertices = static_cast<int>(collider.positions.size());
  mesh.m_vertexBase = reinterpret_cast<const unsigned char*>(collider.positions.data());
  mesh.m_vertexStride = sizeof(collider.positions[0]);
  mesh.m_vertexType = PHY_FLOAT;
  triangles.addIndexedMesh(mesh);
  return &triangles;
}

struct Waker final : btBroadphaseAabbCallback {
  bool process(const btBroadphaseProxy* proxy) override {
    static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
    return true;
  }
};

}  // namespace

Solid::Solid(Collider collider, const PhysicalMaterial& material, btDynamicsWorld& physics,
             Vec3 physics_origin)
    : collider_(std::move(collider)),
      physics_(physics),
      shape_(filled(triangles_, collider_), true),
      rigid_(0, nullptr, &shape_) {
  rigid_.setFriction(static_cast<btScalar>(material.friction));
  rigid_.setRestitution(static_cast<btScalar>(material.restitution));
  place(physics_origin);
  physics_.addRigidBody(&rigid_);
}

Solid::~Solid() { physics_.removeRigidBody(&rigid_); }

void Solid::place(Vec3 physics_origin) {
  const auto from_origin = [&](double Vec3::* axis) {
    return static_cast<btScalar>(collider_.origin.*axis - physics_origin.*axis);
  };
  rigid_.setWorldTransform(
      btTransform(btQuaternion::getIdentity(),
                  {from_origin(&Vec3::x), from_origin(&Vec3::y), from_origin(&Vec3::z)}));
  if (rigid_.isInWorld()) physics_.updateSingleAabb(&rigid_);
}

void Solid::wake_neighbours() const {
  btVector3 low;
  btVector3 high;
  rigid_.getAabb(low, high);
  Waker waker;
  physics_.getBroadphase()->aabbTest(low - btVector3(1, 1, 1), high + btVector3(1, 1, 1), waker);
}

std::optional<PhysicalMaterial> usual_material(const BulletBody& body, const BlockSet& blocks) {
  // Soil, rock, gravel, sand, mud, ice, paved, formation, cut and fill.
  constexpr std::array<PhysicalMaterial, ground_class_count> of_ground{{{0.7, 0.1},
                                                                        {0.9, 0.4},
                                                                        {0.6, 0.1},
                                                                        {0.55, 0},
                                                                        {0.35, 0},
                                                                        {0.05, 0.2},
                                                                        {1, 0.3},
                                                                        {0.75, 0.1},
                                                                        {0.7, 0.1},
                                                                        {0.7, 0.1}}};
  if (body.ground_class) return of_ground[static_cast<std::size_t>(*body.ground_class)];
  if (body.structure == Structure::Material::rail) return PhysicalMaterial{0.35, 0.4};
  if (!body.block_type) return PhysicalMaterial{0.9, 0.3};
  const BlockType& type = blocks.types[*body.block_type];
  const bool is_liquid = type.opacity == Opacity::blended && !type.animation.empty();
  if (is_liquid || type.shape == BlockType::Shape::crossed_plates) return std::nullopt;
  return PhysicalMaterial{0.8, 0.2};
}

}  // namespace berm
