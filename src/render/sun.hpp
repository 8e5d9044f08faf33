#pragma once

#include "render/surfaces.hpp"

namespace berm {

/// The unit vector toward it.
glm::vec3 direction_of(Sun sun);

/// Light from the downhill side, and a little from behind the camera, shows the ground's shape
/// best. The sun stands as low as it can without a mountain's shadow falling on most of the
/// foreground.
Result<glm::vec3> place_sun(const Snapshot& ground, const Camera& camera, const Bands& bands);

}  // namespace berm
