#include "peers.hpp"

#ifdef BERM_HAS_EMBREE
#include <array>
#include <memory>

#include <embree3/rtcore.h>
#endif

namespace berm::bench {

#ifdef BERM_HAS_EMBREE
namespace {

/// A triangle mesh with a hierarchy of high quality, which is Embree's fastest for rays.
std::shared_ptr<RTCSceneTy> build_scene(const Field& field) {
  constexpr unsigned side = Field::side;
  RTCDevice device = rtcNewDevice(nullptr);
  const std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device), rtcReleaseScene);
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto* vertex = static_cast<std::array<float, 3>*>(rtcSetNewGeometryBuffer(
      mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, field.metres.size()));
  auto* triangle = static_cast<std::array<unsigned, 3>*>(
      rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12,
                              std::size_t{2} * (side - 1) * (side - 1)));
  for (unsigned y = 0; y < side; ++y) {
    for (unsigned x = 0; x < side; ++x) {
      const unsigned post = y * side + x;
      *vertex++ = {static_cast<float>(x), static_cast<float>(y), field.metres[post]};
      if (x + 1 == side || y + 1 == side) continue;
      *triangle++ = {post, post + 1, post + side + 1};
      *triangle++ = {post, post + side + 1, post + side};
    }
  }
  rtcCommitGeometry(mesh);
  rtcAttachGeometry(scene.get(), mesh);
  rtcReleaseGeometry(mesh);
  rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
  rtcCommitScene(scene.get());
  rtcReleaseDevice(device);
  return scene;
}

struct Query {
  explicit Query(const Ray& ray) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    rtcInitIntersectContext(&context);
    cast.ray = {narrow(ray.origin.x),
                narrow(ray.origin.y),
                narrow(ray.origin.z),
                0,
                narrow(ray.direction.x),
                narrow(ray.direction.y),
                narrow(ray.direction.z),
                0,
                narrow(ray.max_distance),
                ~0U,
                0,
                0};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  }

  RTCIntersectContext context{};
  RTCRayHit cast{};
};

}  // namespace

RayPeer embree_peer(const Field& field) {
  const std::shared_ptr<RTCSceneTy> scene = build_scene(field);
  return {"Embree",
          [scene](const Ray& ray) -> std::optional<double> {
            Query query(ray);
            rtcIntersect1(scene.get(), &query.context, &query.cast);
            if (query.cast.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
            return query.cast.ray.tfar;
          },
          [scene](const Ray& ray) {
            Query query(ray);
            rtcOccluded1(scene.get(), &query.context, &query.cast.ray);
            return query.cast.ray.tfar < 0;
          }};
}
#else
RayPeer embree_peer(const Field& /*field*/) { return {"Embree"}; }
#endif

}  // namespace berm::bench
