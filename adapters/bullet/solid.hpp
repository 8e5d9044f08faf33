#pragma once

#include <btBulletDynamicsCommon.h>

#include <berm/bullet.hpp>

namespace berm {

/// A static body, which is in a Bullet world for as long as it lives.
class Solid {
 public:
  Solid(Collider collider, const PhysicalMaterial& material, btDynamicsWorld& physics,
        Vec3 physics_origin);
  Solid(const Solid&) = delete;
  Solid& operator=(const Solid&) = delete;
  ~Solid();

  void place(Vec3 physics_origin);
  /// A body that sleeps would not notice that the ground under it has come or gone.
  void wake_neighbours() const;

  const btCollisionObject& object() const { return rigid_; }
  const BulletBody& body() const { return collider_.material; }

 private:
  Collider collider_;
  btDynamicsWorld& physics_;
  btTriangleIndexVertexArray triangles_;
  btBvhTriangleMeshShape shape_;
  btRigidBody rigid_;
};

}  // namespace berm
