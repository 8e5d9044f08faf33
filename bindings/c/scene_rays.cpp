#include "boundary.hpp"

namespace berm::c {
namespace {

static_assert(BERM_HIT_WATER == static_cast<int>(SceneHit::Kind::water));

SceneFilter filter_of(std::uint32_t bits) {
  return {(bits & BERM_MEET_GROUND) != 0, (bits & BERM_MEET_STRUCTURES) != 0,
          (bits & BERM_MEET_BLOCKS) != 0, (bits & BERM_MEET_WATER) != 0};
}

void lend_hits(std::span<const std::optional<SceneHit>> found, berm_take_scene_hit take,
               void* user) {
  const auto& give = need(take, "the callback");
  for (const std::optional<SceneHit>& each : found) {
    const auto [position, distance, normal, kind, feature, material, block] =
        each.value_or(SceneHit{});
    const std::string made_of(material ? name_of(*material) : "");
    const BlockHit met = block.value_or(BlockHit{});
    const berm_scene_hit hit{
        sizeof hit,
        each.has_value(),
        to_c(position),
        to_c(normal),
        distance,
        static_cast<std::int32_t>(kind),
        material ? feature.c_str() : nullptr,
        material ? made_of.c_str() : nullptr,
        {std::bit_cast<berm_block_index>(met.at), met.block.type, met.block.state}};
    give(user, &hit);
  }
}

}  // namespace
}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_snapshot_raycasts_scene(const berm_snapshot* snapshot, const berm_ray* rays,
                                         size_t count, uint32_t filter, berm_take_scene_hit take,
                                         void* user) {
  return guarded([&] {
    std::vector<std::optional<SceneHit>> found(count);
    ask(snapshot, [&](const Snapshot& ground) {
      ground.raycasts_scene(array_of<const Ray>(rays, count, "the rays"), found, filter_of(filter));
    });
    lend_hits(found, take, user);
  });
}

berm_status berm_snapshot_floors(const berm_snapshot* snapshot, const berm_vec3* points,
                                 size_t count, uint32_t filter, double step_up,
                                 berm_take_scene_hit take, void* user) {
  return guarded([&] {
    std::vector<std::optional<SceneHit>> found(count);
    ask(snapshot, [&](const Snapshot& ground) {
      std::ranges::transform(array_of<const Vec3>(points, count, "the points"), found.begin(),
                             [&](Vec3 at) { return ground.floor(at, filter_of(filter), step_up); });
    });
    lend_hits(found, take, user);
  });
}
