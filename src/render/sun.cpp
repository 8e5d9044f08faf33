#include "render/sun.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "render/height_grid.hpp"

namespace berm {
namespace {

/// How far a mountain's shadow is looked for, in metres.
constexpr double shadow_reach = 6000;

/// Whether the nearer ground in the picture rises to the camera's right.
bool rises_to_the_right(const Camera& camera, const Bands& bands) {
  double covariance = 0;
  for (const std::vector<glm::vec3>& band : std::span(bands).first(2)) {
    const glm::dvec3 mean =
        std::accumulate(band.begin(), band.end(), glm::dvec3(0),
                        [](glm::dvec3 sum, glm::dvec3 point) { return sum + point; }) /
        static_cast<double>(band.size());
    for (const glm::dvec3 point : band) {
      covariance +=
          dot({point.x - mean.x, point.y - mean.y}, plan(camera.right)) * (point.z - mean.z);
    }
  }
  return covariance >= 0;
}

}  // namespace

glm::vec3 direction_of(Sun sun) {
  const Vec2 angles = Vec2{sun.bearing, sun.elevation} * radians_per_degree;
  return {std::sin(angles.x) * std::cos(angles.y), std::cos(angles.x) * std::cos(angles.y),
          std::sin(angles.y)};
}

Result<glm::vec3> place_sun(const Snapshot& ground, const Camera& camera, const Bands& bands) {
  const double heading = std::atan2(-camera.right.y, camera.right.x) / radians_per_degree;
  const double bearing = heading + (rises_to_the_right(camera, bands) ? -102 : 102);
  const Result<HeightGrid> land =
      HeightGrid::read(ground, grown({plan(camera.eye), plan(camera.eye)}, shadow_reach), 400);
  BERM_TRY(land);
  glm::vec3 sun{};
  for (const double height : {25, 32, 39, 46}) {
    sun = direction_of({bearing, height});
    const auto is_lit = [&](glm::vec3 point) {
      const Vec3 from = camera.eye + Vec3{point.x, point.y, point.z};
      return land->is_clear(from, from + Vec3{sun.x, sun.y, sun.z} * shadow_reach);
    };
    const auto is_mostly_lit = [&](const auto& band) {
      return std::ranges::count_if(band, is_lit) >= std::ssize(band) * 4 / 5;
    };
    if (is_mostly_lit(bands[0]) && is_mostly_lit(bands[1])) break;
  }
  return sun;
}

}  // namespace berm
