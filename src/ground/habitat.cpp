#include "ground/habitat.hpp"

#include "base/angles.hpp"
#include "base/units.hpp"

namespace berm {

double gradient_at(double degrees) {
  if (degrees <= 0 || degrees >= 90) return degrees <= 0 ? degrees : degrees * 1e9;
  const Vec2 direction = direction_at(degrees * radians_per_degree);
  return direction.y / direction.x;
}

Habitat::Habitat(const std::array<std::optional<Band>, 6>& bands) {
  for (int value = 0; value < std::ssize(bands); ++value) {
    const std::optional<Band>& band = bands[value];
    if (!band) continue;
    Test& test = tests_.emplace_back(
        Test{value, {band->from - band->edge, band->from, band->to, band->to + band->edge}});
    for (double& corner : test.corners) corner = value == 1 ? gradient_at(corner) : corner;
  }
}

}  // namespace berm
