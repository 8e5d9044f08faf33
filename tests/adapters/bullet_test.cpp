#include <cmath>

#include <btBulletDynamicsCommon.h>

#include <berm/bullet.hpp>

#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr float ball_radius = 0.5;

btVector3 to_bullet(Vec3 at) {
  return {static_cast<btScalar>(at.x), static_cast<btScalar>(at.y), static_cast<btScalar>(at.z)};
}

/// A Bullet world with a ball in it.
class Physics {
 public:
  Physics(const World& world, Vec3 ball_at, Vec3 origin = {})
      : collision(world, dynamics, {origin}) {
    dynamics.setGravity({0, 0, -9.81F});
    ball.setWorldTransform(btTransform(btQuaternion::getIdentity(), to_bullet(ball_at)));
    dynamics.addRigidBody(&ball);
  }
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  ~Physics() { dynamics.removeRigidBody(&ball); }

  const btVector3& at() const { return ball.getWorldTransform().getOrigin(); }

  void run(double seconds) {
    for (int step = 0; step < seconds * 120; ++step) {
      const Area near{{at().x() - 5, at().y() - 5}, {at().x() + 5, at().y() + 5}};
      must(collision.update({&near, 1}));
      dynamics.stepSimulation(1.0F / 120, 0);
    }
  }

  btCollisionWorld::ClosestRayResultCallback cast(Vec3 from, Vec3 to) const {
    btCollisionWorld::ClosestRayResultCallback hit(to_bullet(from), to_bullet(to));
    dynamics.rayTest(to_bullet(from), to_bullet(to), hit);
    return hit;
  }

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
  btSphereShape shape{ball_radius};
  btRigidBody ball{1, nullptr, &shape, {0.1F, 0.1F, 0.1F}};
  BulletCollision collision;
};

TEST(Bullet, ABallRestsOnTheGroundAndDropsIntoACraterThatIsDugUnderIt) {
  World world = flat_world(10);
  Physics physics(world, {20.3, 20.6, 12});
  physics.run(5);
  EXPECT_NEAR(physics.at().z() - ball_radius, must(world.snapshot().height({20.3, 20.6})), 0.005);
  EXPECT_FALSE(physics.ball.isActive());
  must(world.apply(Raise{hard({20, 20}, 6), -3}));
  physics.run(3);
  EXPECT_NEAR(physics.at().z() - ball_radius, 7, 0.005);
}

TEST(Bullet, ABallRollsThroughATunnel) {
  World world = flat_world(30);
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, 16}, {160, 0, 8}},
                            .spans = {{Span::Kind::tunnel, 50, 110}},
                            .running = Corridor::Running::road}));
  Physics physics(world, {10, 1, 17});
  physics.run(19);
  ASSERT_TRUE(physics.at().x() > 55 && physics.at().x() < 105) << physics.at().x();
  EXPECT_EQ(world.snapshot().height({physics.at().x(), physics.at().y()}), 30);
  EXPECT_NEAR(physics.at().z() - ball_radius, 16 - physics.at().x() / 20, 0.3);
  for (int second = 0; second < 15 && physics.at().x() < 120; ++second) physics.run(1);
  EXPECT_GT(physics.at().x(), 120);
  EXPECT_NEAR(physics.at().z() - ball_radius, 16 - physics.at().x() / 20, 0.3);
}

TEST(Bullet, ItsRaysAgreeWithBermsFarFromTheOrigin) {
  const Vec3 far{21'530'000, 6'780'000, 100};
  World world = preset_world("hills");
  must(world.apply(Hole{hard({far.x, far.y}, 20)}));
  Physics physics(world, {0, 0, 5000});
  const Area area{{far.x - 150, far.y - 150}, {far.x + 150, far.y + 150}};
  must(physics.collision.update({&area, 1}));
  physics.collision.shift_origin(far);
  Random random(1);
  int misses = 0;
  for (int ray = 0; ray < 2000; ++ray) {
    const Vec2 from = random.in({{-70, -70}, {70, 70}});
    const Vec3 start{from.x, from.y,
                     must(world.snapshot().height({far.x + from.x, far.y + from.y})) + 30 - far.z};
    const Vec3 way{random.between(-60, 60), random.between(-60, 60), -100};
    const double length = std::hypot(way.x, way.y, way.z);
    const std::optional<Hit> ours = world.snapshot().raycast(
        {{far.x + start.x, far.y + start.y, far.z + start.z}, way, length});
    const auto theirs = physics.cast(start, {start.x + way.x, start.y + way.y, start.z + way.z});
    ASSERT_EQ(theirs.hasHit(), ours.has_value());
    misses += ours ? 0 : 1;
    if (ours) {
      EXPECT_NEAR(theirs.m_closestHitFraction * length, ours->distance, 0.002);
    }
  }
  EXPECT_GT(misses, 20);
}

TEST(Bullet, AnEditRefreshesOnlyWhatItTouched) {
  World world = flat_world(10);
  Physics physics(world, {0, 0, 5000});
  const Area area{{1, 1}, {255, 255}};
  const auto built = [&] {
    const auto [tiles, chunks] = must(physics.collision.update({&area, 1}));
    return std::array{tiles, chunks};
  };
  using testing::ElementsAre;
  EXPECT_THAT(built(), ElementsAre(16, 0));
  EXPECT_THAT(built(), ElementsAre(0, 0));
  must(world.apply(Raise{hard({96, 96}, 5), 1}));
  EXPECT_THAT(built(), ElementsAre(1, 0));
  must(world.apply(Raise{hard({128, 96}, 5), 1}));
  EXPECT_THAT(built(), ElementsAre(2, 0));
  must(world.apply(Paint{hard({96, 96}, 50), "rock"}));
  EXPECT_THAT(built(), ElementsAre(0, 0));
  must(world.apply(FillBlocks{{5, 5, 10}, {6, 6, 12}, "stone"}));
  EXPECT_THAT(built(), ElementsAre(0, 1));
  EXPECT_NEAR(physics.cast({5.5, 5.7, 20}, {5.5, 5.7, 0}).m_hitPointWorld.z(), 13, 0.002);
  must(world.undo());
  built();
  EXPECT_NEAR(physics.cast({5.5, 5.7, 20}, {5.5, 5.7, 0}).m_hitPointWorld.z(), 10, 0.002);
}

TEST(Bullet, FrictionComesFromTheGroundClass) {
  World world = flat_world(10);
  must(world.apply(Classify{hard({20, 20}, 5), GroundClass::ice}));
  Physics physics(world, {30, 30, 5000});
  physics.run(0.01);
  const btCollisionObject& ice = *physics.cast({20.2, 20.4, 20}, {20.2, 20.4, 0}).m_collisionObject;
  const btCollisionObject& soil =
      *physics.cast({40.2, 20.4, 20}, {40.2, 20.4, 0}).m_collisionObject;
  EXPECT_EQ(must(physics.collision.body_of(ice)).ground_class, GroundClass::ice);
  EXPECT_LT(ice.getFriction(), soil.getFriction() / 5);
  EXPECT_FALSE(physics.collision.body_of(physics.ball));
}

TEST(Snippets, KeepCollisionNearACar) {
  const World world = flat_world(10);
  Physics physics(world, {900, 0, 50});
  btDiscreteDynamicsWorld& dynamics = physics.dynamics;
  const Vec2 car{3, 4};
  const auto report = [](const Error& error) { ADD_FAILURE() << error.message; };

  berm::BulletCollision collision(world, dynamics);
  const berm::Area around{.min = {car.x - 50, car.y - 50}, .max = {car.x + 50, car.y + 50}};
  if (const auto updated = collision.update({&around, 1}); !updated) report(updated.error());

  EXPECT_NEAR(physics.cast({40, 40, 20}, {40, 40, 0}).m_hitPointWorld.z(), 10, 0.001);
}

}  // namespace
}  // namespace berm::test
