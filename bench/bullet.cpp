#include "peers.hpp"

#ifdef BERM_HAS_BULLET
#include <memory>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletCollisionCommon.h>
#endif

namespace berm::bench {

#ifdef BERM_HAS_BULLET
namespace {

/// A height field with its ray accelerator, tested directly, with no broad phase in the way. It has
/// y up, the axis for which that accelerator works.
class Terrain {
 public:
  explicit Terrain(const Field& field)
      : shape_(Field::side, Field::side, field.metres.data(), -1.0F, 301.0F, y_axis,
               south_west_diagonal) {
    shape_.buildAccelerator();
    object_.setCollisionShape(&shape_);
    object_.setWorldTransform(at({Field::area.max.x / 2, Field::area.max.y / 2, 150}));
  }

  std::optional<double> cast(const Ray& ray) {
    const auto& [origin, direction, length] = ray;
    const btTransform from = at(origin);
    const btTransform to = at({origin.x + direction.x * length, origin.y + direction.y * length,
                               origin.z + direction.z * length});
    btCollisionWorld::ClosestRayResultCallback result(from.getOrigin(), to.getOrigin());
    btCollisionWorld::rayTestSingle(from, to, &object_, &shape_, object_.getWorldTransform(),
                                    result);
    if (!result.hasHit()) return std::nullopt;
    return result.m_closestHitFraction * length;
  }

 private:
  static constexpr int y_axis = 1;
  static constexpr bool south_west_diagonal = true;

  static btTransform at(Vec3 point) {
    return btTransform(
        btMatrix3x3::getIdentity(),
        {static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)});
  }

  btHeightfieldTerrainShape shape_;
  btCollisionObject object_;
};

}  // namespace

RayPeer bullet_peer(const Field& field) {
  const auto terrain = std::make_shared<Terrain>(field);
  return {"Bullet", [terrain](const Ray& ray) { return terrain->cast(ray); },
          [terrain](const Ray& ray) { return terrain->cast(ray).has_value(); }};
}
#else
RayPeer bullet_peer(const Field& /*field*/) { return {"Bullet"}; }
#endif

}  // namespace berm::bench
