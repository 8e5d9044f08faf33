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

/// The bands are fitted to about this many pixels along the longer side of the picture.
constexpr int lattice_pixels = 320;

/// The farthest ground is lost in haze, so bands beyond the first start no further than this.
constexpr float farthest_band = 25e3F;

/// The pixels that the bound framebuffer holds, as points from the eye.
std::vector<glm::vec3> visible_points(const Camera& camera, int width, int height) {
  std::vector<float> depths(static_cast<std::size_t>(width) * height);
  glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, depths.data());
  std::vector<glm::vec3> points;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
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

Surfaces::Surfaces(int columns, int rows)
    : width(columns),
      height(rows),
      depths(gl::Texture::make(GL_R32F, width, height)),
      normals(gl::Texture::make(GL_RGB10_A2, width, height)),
      numbers(gl::Texture::make(GL_RGBA16F, width, height)),
      shares(gl::Texture::make(GL_RGBA8, width, height)),
      lake_depths(gl::Texture::make(GL_R32F, width, height)),
      lake_flows(gl::Texture::make(GL_RGBA8, width, height)),
      nearest(gl::Texture::make(GL_DEPTH_COMPONENT32F, width, height)) {}

Result<void> Surfaces::draw(const Programs& programs, const Scene& scene,
                            const Camera& camera) const {
  const glm::mat4 to_clip = clip_matrix(camera, scene);
  glEnable(GL_DEPTH_TEST);
  const auto of_lakes =
      gl::draw_into({&lake_depths, &normals, &numbers, &lake_flows}, &nearest, width, height);
  BERM_TRY(of_lakes);
  scene.draw_lakes(programs, to_clip);
  // These take the outputs of surface_outputs.glsl in turn.
  const auto target =
      gl::draw_into({&depths, &normals, &numbers, &shares}, &nearest, width, height);
  BERM_TRY(target);
  scene.draw(programs, to_clip, false);
  return {};
}

Result<Bands> Surfaces::find_bands(const Camera& camera) const {
  const int stride = std::max(1, std::max(width, height) / lattice_pixels);
  const int columns = std::max(1, width / stride);
  const int rows = std::max(1, height / stride);
  const gl::Texture lattice = gl::Texture::make(GL_R32F, columns, rows);
  const auto target = gl::draw_into({&lattice}, nullptr, columns, rows);
  BERM_TRY(target);
  gl::blit(depths, width, height, columns, rows, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, target->id());
  return in_bands(visible_points(camera, columns, rows));
}

}  // namespace berm
