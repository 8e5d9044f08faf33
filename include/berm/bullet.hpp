#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <berm/stream.hpp>

/// Part of berm::bullet.

class btCollisionObject;
class btDynamicsWorld;

namespace berm {

/// What one of a BulletCollision's bodies is made of.
using BulletBody = Collider::Material;

struct PhysicalMaterial {
  double friction = 0.8;
  double restitution = 0;
};

/// Typical values, such as little friction on ice. Water, and plants of crossed plates, get
/// nothing.
std::optional<PhysicalMaterial> usual_material(const BulletBody& body, const BlockSet& blocks);

struct BulletSettings {
  /// The point of the world that is Bullet's origin. The axes are Berm's, so z is up.
  Vec3 origin{};
  Surface surface = Surface::modified;
  /// What it gives nothing for is not solid.
  std::function<std::optional<PhysicalMaterial>(const BulletBody&, const BlockSet&)> material =
      usual_material;
};

/// Keeps static bodies in a Bullet world for the ground, structures and blocks in some areas. They
/// have the triangles and the holes of the full-detail meshes.
class BulletCollision {
 public:
  /// Both worlds must outlive it, and stay where they are.
  BulletCollision(const World& world, btDynamicsWorld& physics, BulletSettings settings = {});
  BulletCollision(BulletCollision&& other) noexcept;
  BulletCollision& operator=(BulletCollision&& other) noexcept;
  /// Removes its bodies.
  ~BulletCollision();

  /// What an update has built, for the first time or again.
  struct Built {
    std::size_t tiles = 0;
    std::size_t chunks = 0;
  };

  /// Call it before each step, with areas about whatever moves: up to 4,096 tiles. It builds what
  /// is new there, and what edits have changed, and wakes the bodies that lie on those.
  /// What is more than a tile away from all of the areas is dropped.
  Result<Built> update(std::span<const Area> areas);

  /// Moves its own bodies; the host moves the rest.
  void shift_origin(Vec3 origin);

  /// Nothing for an object that is not one of its own.
  std::optional<BulletBody> body_of(const btCollisionObject& object) const;

 private:
  class Keeper;
  std::unique_ptr<Keeper> keeper_;
};

}  // namespace berm
