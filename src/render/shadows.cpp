#include "render/shadows.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {

Shadows::Shadows(int texels)
    : size(texels), maps(gl::Texture::make(GL_DEPTH_COMPONENT32F, size, size, cascade_count)) {
  maps.filter();
  maps.set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

Result<void> Shadows::draw(const Programs& programs, const Scene& scene, const Bands& bands,
                           glm::vec3 sun, Vec3 from) {
  eye = from;
  const glm::mat4 to_sun =
      glm::lookAt(glm::vec3(0), -sun, sun.z > 0.999F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1));
  const glm::mat4 clip_to_map =
      glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F));
  // Whatever stands between a band and the sun is flattened onto the map's near plane.
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2, 4);
  for (int index = 0; index < cascade_count; ++index) {
    glm::vec3 low(HUGE_VALF);
    glm::vec3 high(-HUGE_VALF);
    for (const glm::vec3& point : bands[index]) {
      low = glm::min(low, glm::vec3(to_sun * glm::vec4(point, 1)));
      high = glm::max(high, glm::vec3(to_sun * glm::vec4(point, 1)));
    }
    const float margin = glm::length(high - low) * 0.03F + 0.5F;
    low -= margin;
    high += margin;
    const glm::mat4 to_clip = glm::ortho(low.x, high.x, low.y, high.y, -high.z, -low.z) * to_sun;
    to_map[index] = clip_to_map * to_clip;
    texel_sizes[index] = std::max(high.x - low.x, high.y - low.y) / static_cast<float>(size);

    const auto target = gl::draw_into({}, &maps, size, size, index);
    BERM_TRY(target);
    scene.draw(programs, to_clip, true);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
  return {};
}

void Shadows::bind(const gl::Program& program, int unit, Vec3 from) const {
  const glm::vec3 moved = to_glm(from - eye);
  program.set("shadow_maps", maps, unit);
  program.set("shadow_texel_sizes", texel_sizes);
  for (int index = 0; index < cascade_count; ++index)
    program.set(fmt::format("to_shadow_map[{}]", index), glm::translate(to_map[index], moved));
}

}  // namespace berm
