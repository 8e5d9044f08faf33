#pragma once

#include <map>
#include <vector>

#include <btBulletDynamicsCommon.h>

#include <berm/bullet.hpp>

namespace berm {

/// Triangles of one material, from an origin.
struct Soup {
  std::vector<std::array<float, 3>> positions;
  /// Three for each triangle.
  std::vector<int> indices;
};

/// A static body, which is in a Bullet world for as long as it lives.
class Solid {
 public:
  Solid(Soup soup, Vec3 origin, const BulletBody& body, const PhysicalMaterial& material,
        btDynamicsWorld& physics, Vec3 physics_origin);
  Solid(const Solid&) = delete;
  Solid& operator=(const Solid&) = delete;
  ~Solid();

  void place(Vec3 physics_origin);
  /// A body that sleeps would not notice that the ground under it has come or gone.
  void wake_neighbours() const;

  const btCollisionObject& object() const { return rigid_; }
  const BulletBody& body() const { return body_; }

 private:
  Soup soup_;
  Vec3 origin_;
  BulletBody body_;
  btDynamicsWorld& physics_;
  btTriangleIndexVertexArray triangles_;
  btBvhTriangleMeshShape shape_;
  btRigidBody rigid_;
};

}  // namespace berm
