#include "peers.hpp"

#ifdef BERM_HAS_JOLT
#include <memory>

// clang-format off: it must come first.
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#endif

namespace berm::bench {

#ifdef BERM_HAS_JOLT
namespace {

/// Jolt has y up.
JPH::Vec3 to_jolt(Vec3 at) {
  return {static_cast<float>(at.x), static_cast<float>(at.z), static_cast<float>(at.y)};
}

/// With the default settings, and used directly, with no broad phase in the way.
JPH::Ref<JPH::HeightFieldShape> height_field(const Field& field) {
  JPH::RegisterDefaultAllocator();
  const JPH::HeightFieldShapeSettings settings(field.metres.data(), JPH::Vec3::sZero(),
                                               JPH::Vec3::sOne(), Field::side);
  return static_cast<JPH::HeightFieldShape*>(settings.Create().Get().GetPtr());
}

}  // namespace

JoltPeer jolt_peer(const Field& field) {
  const JPH::Ref<JPH::HeightFieldShape> shape = height_field(field);
  const auto cast = [shape](const Ray& ray) -> std::optional<double> {
    JPH::RayCastResult hit;
    const JPH::RayCast line(to_jolt(ray.origin),
                            to_jolt(ray.direction) * static_cast<float>(ray.max_distance));
    if (!shape->CastRay(line, {}, hit)) return std::nullopt;
    return hit.mFraction * ray.max_distance;
  };
  const auto heights = [shape](std::span<const Vec2> points, std::span<double> out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
      JPH::Vec3 found = JPH::Vec3::sZero();
      JPH::SubShapeID triangle;
      shape->ProjectOntoSurface(to_jolt({points[i].x, points[i].y, 0}), found, triangle);
      out[i] = found.GetY();
    }
  };
  const auto scratch = std::make_shared<JPH::TempAllocatorImpl>(std::size_t{1} << 20U);
  const auto write = [shape, scratch](int x, int y, std::span<const float> metres) {
    shape->SetHeights(x, y, 64, 64, metres.data(), 64, *scratch);
  };
  return {{"Jolt", cast, [cast](const Ray& ray) { return cast(ray).has_value(); }}, heights, write};
}
#else
JoltPeer jolt_peer(const Field& /*field*/) { return {{"Jolt"}}; }
#endif

}  // namespace berm::bench
