// One ray over ground, water, blocks and structures. Each is cast only as far as the nearest hit so
// far, and structures, which may have to be built, come last.

#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "ground/rays.hpp"
#include "world/queries/block_rays.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Water that is under the ground is passed by this far, in metres, and at most so often.
constexpr double past_dry_water = 0.001;
constexpr int most_dry_crossings = 16;

bool is_water(const BlockType& type) { return type.name == "water"; }

/// Surface::water goes on under the hills, where there is none to meet.
std::optional<Hit> cast_at_water(const Snapshot& snapshot, const Ray& ray, Vec3 direction) {
  const View& view = View::of(snapshot);
  const Content& content = view.content();
  if (content.waters.empty() && content.features.bounds().water.empty()) return std::nullopt;
  double passed = 0;
  for (int left = most_dry_crossings; left > 0 && passed <= ray.max_distance; --left) {
    std::optional<Hit> hit = view.residency()->or_empty(cast_ray(
        view.water(), {ray.origin + direction * passed, direction, ray.max_distance - passed}));
    if (!hit) break;
    hit->distance += passed;
    if (snapshot.height(plan(hit->position)).value_or(hit->position.z) <= hit->position.z)
      return hit;
    passed = hit->distance + past_dry_water;
  }
  return std::nullopt;
}

Vec3 normal_of(Face face) {
  const auto number = static_cast<int>(face);
  const double out = number % 2 == 0 ? -1 : 1;
  return {number / 2 == 0 ? out : 0, number / 2 == 1 ? out : 0, number / 2 == 2 ? out : 0};
}

std::optional<SceneHit> cast_at_scene(const Snapshot& snapshot, Ray ray, const SceneFilter& filter,
                                      bool meets_plants) {
  const std::optional<Vec3> direction = direction_of(ray);
  if (!direction) return std::nullopt;
  const View& view = View::of(snapshot);
  Residency& residency = *view.residency();
  std::optional<SceneHit> nearest;
  const auto take = [&](const std::optional<Hit>& hit, SceneHit::Kind kind) {
    if (!hit) return;
    nearest = {hit->position, hit->distance, hit->normal, kind};
    ray.max_distance = hit->distance;
  };
  if (filter.ground) take(snapshot.raycast(ray), SceneHit::Kind::ground);
  if (filter.water) take(cast_at_water(snapshot, ray, *direction), SceneHit::Kind::water);
  if (filter.blocks || filter.water) {
    const auto stops = [&](const BlockType& type) {
      if (is_water(type)) return filter.water;
      return filter.blocks && (meets_plants || type.shape != BlockType::Shape::crossed_plates);
    };
    if (const auto hit = residency.or_empty(cast_at_blocks(view.content(), ray, stops))) {
      const std::vector<BlockType>& types = snapshot.block_set().types;
      const bool is_wet = hit->block.type < types.size() && is_water(types[hit->block.type]);
      nearest = {.position = hit->position,
                 .distance = ray.max_distance = hit->distance,
                 .normal = normal_of(hit->face),
                 .kind = is_wet ? SceneHit::Kind::water : SceneHit::Kind::block,
                 .block = hit};
    }
  }
  if (!filter.structures) return nearest;
  const std::optional<SceneHit> built =
      residency.or_empty(view.structure_rays().cast(ray.origin, *direction, ray.max_distance));
  return built ? built : nearest;
}

}  // namespace

std::string_view name_of(SceneHit::Kind kind) {
  return name_in({"ground", "structure", "block", "water"}, kind);
}

std::optional<SceneHit> Snapshot::raycast_scene(const Ray& ray, const SceneFilter& filter) const {
  return cast_at_scene(*this, ray, filter, true);
}

std::optional<SceneHit> Snapshot::floor(Vec3 point, const SceneFilter& filter,
                                        double step_up) const {
  std::optional<SceneHit> hit = cast_at_scene(
      *this, {point + Vec3{0, 0, step_up}, {0, 0, -1}, 4 * limits::height}, filter, false);
  if (hit) hit->distance -= step_up;
  return hit;
}

}  // namespace berm
