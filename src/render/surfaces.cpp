#include "render/surfaces.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr float least_near_plane = 0.1F;

/// The farthest ground is lost in haze, so bands beyond the first start no further than this.
constexpr float farthest_band = 25e3F;

/// A lattice of the pixels that the bound framebuffer holds, as points from the eye.
std::vector<glm::vec3> visible_points(const Camera& camera, int width, int height) {
  const int stride = std::max(1, std::max(width, height) / 500);
  std::vector<float> depths(static_cast<std::size_t>(width) * height);
  glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, depths.data());
  std::vector<glm::vec3> points;
  for (int y = 0; y < height; y += stride) {
    for (int x = 0; x < width; x += stride) {
      const float depth = depths[static_cast<std::size_t>(y) * width + x];
      const Vec2 aside{(2 * x + 1.0) / width - 1, (2 * y + 1.0) / height - 1};
      const Vec3 ray = camera.forward + camera.right * (aside.x * camera.spread.x) +
                       camera.up * (aside.y * camera.spread.y);
      if (depth > 0) points.push_back(to_glm(ray * depth));
    }
  }
  if (points.empty()) points.push_back(to_glm(camera.forward));
  return points;
}

/// Each band reaches the same factor further than the one before.
Bands in_bands(const std::vector<glm::vec3>& points) {
  const auto distance = [](glm::vec3 point) { return glm::length(point); };
  const auto [nearest, farthest] = std::ranges::minmax(points, {}, distance);
  const float last =
      std::min(distance(farthest), std::max(farthest_band, 8 * distance(nearest))) * 1.001F;
  const float first = std::max(distance(nearest), last / 1000);
  Bands bands;
  for (const glm::vec3& point : points) {
    const float band = std::log(distance(point) / first) / std::log(last / first) * cascade_count;
    bands[static_cast<std::size_t>(std::clamp(band, 0.0F, cascade_count - 1.0F))].push_back(point);
  }
  for (auto& band : bands) {
    if (band.empty()) band.push_back(nearest);
  }
  return bands;
}

/// Into textures that take the outputs of geometry_fragment.glsl in turn. The framebuffer stays
/// bound.
Result<gl::Object> draw_scene(const Scene& scene, const Camera& camera, const Programs& programs,
                              std::initializer_list<const gl::Texture*> targets, int width,
                              int height) {
  const gl::Texture nearest = gl::Texture::make(GL_DEPTH_COMPONENT32F, width, height);
  Result<gl::Object> target = gl::draw_into(targets, &nearest, width, height);
  BERM_TRY(target);
  const glm::mat4 to_clip = clip_matrix(camera, scene);
  glEnable(GL_DEPTH_TEST);
  scene.blocks().draw_solid(programs.block, to_clip);
  scene.draw(programs.geometry, to_clip);
  return target;
}

}  // namespace

glm::mat4 clip_matrix(const Camera& camera, const Scene& scene) {
  const auto corner_cosine =
      static_cast<float>(1 / length(Vec3{camera.spread.x, camera.spread.y, 1}));
  const auto [nearest, farthest] = scene.depth_range();
  const float near = std::max(least_near_plane, std::min(nearest, farthest) * corner_cosine * 0.9F);
  const auto spread = glm::vec2(camera.spread.x, camera.spread.y) * near;
  return glm::frustum(-spread.x, spread.x, -spread.y, spread.y, near, 2 * (near + farthest)) *
         glm::lookAt(glm::vec3(0), to_glm(camera.forward), to_glm(camera.up));
}

Result<Surfaces> Surfaces::draw(const Programs& programs, const Scene& scene, const Scene& lakes,
                                const Camera& camera, int width, int height) {
  const auto texture = [&](GLenum format) { return gl::Texture::make(format, width, height); };
  const glm::ivec2 lake_size = lakes.empty() ? glm::ivec2(1) : glm::ivec2(width, height);
  Surfaces all{texture(GL_R32F),
               texture(GL_RGB10_A2),
               texture(GL_RGBA8),
               texture(GL_RGBA8),
               texture(GL_RGBA8),
               gl::Texture::make(GL_R32F, lake_size.x, lake_size.y),
               {}};
  BERM_TRY(draw_scene(lakes, camera, programs, {&all.lake_depths}, lake_size.x, lake_size.y));
  const auto target = draw_scene(
      scene, camera, programs, {&all.depths, &all.normals, &all.earthworks, &all.coats, &all.tints},
      width, height);
  BERM_TRY(target);
  all.bands = in_bands(visible_points(camera, width, height));
  return all;
}

}  // namespace berm
