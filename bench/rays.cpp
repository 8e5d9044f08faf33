#include <algorithm>
#include <cmath>
#include <numbers>

#include "peers.hpp"

namespace berm::bench {
namespace {

constexpr std::size_t ray_count = 200'000;

/// The peers work in floats, so they judge a few grazing rays otherwise.
constexpr double allowed_disagreement = 0.001;

Vec3 above(const Snapshot& ground, Vec2 at, double metres) {
  return {at.x, at.y, ground.height(at).value_or(0) + metres};
}

/// From 2 to 200 m above the ground, on any bearing, 5 to 85 degrees down and 2 km long. Berm's
/// ground is endless and the peers' is not, so for all of them a ray ends at the field's edge.
Ray pick_ray(const Snapshot& ground, Random& random) {
  const Vec2 at = random.in_field();
  const double bearing = random.between(0, 2 * std::numbers::pi);
  const double dip = random.between(5, 85) * std::numbers::pi / 180;
  Ray ray{above(ground, at, random.between(2, 200)),
          {std::sin(bearing) * std::cos(dip), std::cos(bearing) * std::cos(dip), -std::sin(dip)},
          2000};
  for (const auto& [start, rate] :
       {std::pair(at.x, ray.direction.x), std::pair(at.y, ray.direction.y)}) {
    ray.max_distance =
        std::min(ray.max_distance, ((rate > 0 ? Field::area.max.x : 0) - start) / rate);
  }
  return ray;
}

/// Between two points that are each 2 m above the ground.
Ray sight_line(const Snapshot& ground, Random& random) {
  const Vec3 from = above(ground, random.in_field(), 2);
  const Vec3 to = above(ground, random.in_field(), 2);
  const double length = std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
  return {
      from, {(to.x - from.x) / length, (to.y - from.y) / length, (to.z - from.z) / length}, length};
}

/// Gives a ray's answer as a number, so that any two can be compared.
using Answer = std::function<double(const Ray&)>;

struct Contender {
  std::string row;
  std::optional<double> target;
  std::string name;
  /// Empty if the peer is missing.
  Answer answer;
  /// A slow peer answers only the first rays.
  std::size_t count;
  /// In metres.
  double tolerance = 0.05;
};

void compare(const Bench& bench, const std::vector<Ray>& rays, const Answer& own,
             const Contender& peer) {
  std::vector<double> ours(rays.size());
  std::vector<double> theirs(peer.answer ? peer.count : 0);
  const std::vector<double> seconds = bench.race({
      [&] { std::ranges::transform(rays, ours.begin(), own); },
      [&] {
        std::ranges::transform(std::span(rays).first(theirs.size()), theirs.begin(), peer.answer);
      },
  });
  double different = 0;
  for (std::size_t i = 0; i < theirs.size(); ++i)
    different += std::abs(ours[i] - theirs[i]) > peer.tolerance ? 1 : 0;
  const auto answered = static_cast<double>(theirs.size());
  bench.report(rate_row(peer.row, peer.target, "rays",
                        static_cast<double>(rays.size()) / seconds[0], peer.name,
                        peer.answer ? std::optional(answered / seconds[1]) : std::nullopt,
                        different <= answered * allowed_disagreement));
}

Answer distance_by(const RayPeer& peer) {
  if (!peer.cast) return {};
  return [&](const Ray& ray) { return peer.cast(ray).value_or(-1); };
}

}  // namespace

void ray_rows(const Bench& bench) {
  const Snapshot& ground = bench.field.ground;
  const RayPeer embree = embree_peer(bench.field);
  const RayPeer bullet = bullet_peer(bench.field);
  const RayPeer jolt = jolt_peer(bench.field).rays;
  Random random;
  std::vector<Ray> rays(ray_count);

  std::ranges::generate(rays, [&] { return pick_ray(ground, random); });
  const Answer distance = [&](const Ray& ray) {
    return ground.raycast(ray).value_or(Hit{.distance = -1}).distance;
  };
  compare(bench, rays, distance,
          {"pick_rays_vs_embree", 2.5, embree.name, distance_by(embree), ray_count});
  compare(bench, rays, distance,
          {"pick_rays_vs_bullet", 5, bullet.name, distance_by(bullet), ray_count / 10});
  // Its heights are rounded, and a shallow ray magnifies that.
  compare(bench, rays, distance,
          {"pick_rays_vs_jolt", {}, jolt.name, distance_by(jolt), ray_count / 2, 0.5});

  std::ranges::generate(rays, [&] { return sight_line(ground, random); });
  const Answer blocked = [&](const Ray& ray) {
    const auto& [from, direction, length] = ray;
    return !ground.visible(from, {from.x + direction.x * length, from.y + direction.y * length,
                                  from.z + direction.z * length});
  };
  compare(bench, rays, blocked,
          {"sight_lines_vs_embree", 3, embree.name,
           embree.blocked ? Answer(embree.blocked) : Answer(), ray_count});
}

}  // namespace berm::bench
