#include "render/camera.hpp"

#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "render/picture_size.hpp"
#include "render/space.hpp"

namespace berm {

Camera::Camera(Vec3 from, Vec3 toward, const RenderSettings& settings)
    : eye(from), forward(normalized(toward - from)), right{1, 0, 0}, focus(length(toward - from)) {
  if (length(plan(forward)) > 1e-9) right = normalized({forward.y, -forward.x, 0});
  up = {right.y * forward.z, -right.x * forward.z, right.x * forward.y - right.y * forward.x};
  const double half_height = std::tan(settings.field_of_view * radians_per_degree / 2);
  spread = {half_height * settings.width / settings.height, half_height};
}

glm::mat4 Camera::sides() const {
  return glm::mat4(glm::frustum(-spread.x, spread.x, -spread.y, spread.y, 1.0, 2.0)) *
         glm::lookAt(glm::vec3(0), to_glm(forward), to_glm(up));
}

Result<void> validate(const RenderSettings& settings) {
  BERM_TRY(require_picture_size(settings.width, settings.height));
  BERM_TRY(require_range("the field of view", settings.field_of_view, 1, 150));
  for (const auto& [name, point] :
       {std::pair("the eye", settings.eye), std::pair("the point to look at", settings.look)}) {
    if (!point) continue;
    BERM_TRY(require_position(name, plan(*point)));
    BERM_TRY(require_range(fmt::format("z of {}", name), point->z, -limits::coordinate,
                           limits::coordinate));
  }
  if (!settings.sun) return {};
  BERM_TRY(require_range("the sun's bearing", settings.sun->bearing, -360, 360));
  return require_range("the sun's elevation", settings.sun->elevation, 1, 90);
}

}  // namespace berm
