#include "render/painter.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/sun.hpp"

namespace berm {
namespace {

/// Patterns are anchored to the world, to within a multiple of this many metres.
constexpr double pattern_period = 65536;

void describe_eye(const gl::Program& program, const Camera& camera, int height) {
  program.set("pixel_angle", static_cast<float>(2 * camera.spread.y / height));
  const auto wrapped = [](double metres) { return std::remainder(metres, pattern_period); };
  program.set("eye", to_glm({wrapped(camera.eye.x), wrapped(camera.eye.y), camera.eye.z}));
}

void describe_view(const gl::Program& program, const Snapshot& ground, const Camera& camera,
                   const Bands& bands, int height, double woods_from) {
  program.set("forward", to_glm(camera.forward));
  program.set("right", to_glm(camera.right * camera.spread.x));
  program.set("up", to_glm(camera.up * camera.spread.y));
  describe_eye(program, camera, height);
  // The air thins for a view of a whole country, which would otherwise be all haze.
  const float nearest = glm::length(bands.front().front());
  program.set("clarity", std::max(1.0F, nearest / 2000));
  program.set("berm_painted_woods_from", static_cast<float>(woods_from));
  const std::optional<double> sea = ground.sea_level();
  program.set("berm_has_sea", ground.crs().empty() || sea ? 0.0F : 1.0F);
  program.set("sea_above_eye", sea ? static_cast<float>(*sea - camera.eye.z) : -1e9F);
}

/// Reads the bound framebuffer, top row first, and averages squares of `scale` x `scale` pixels.
Image read_picture(int width, int height, int scale) {
  const std::size_t row_bytes = std::size_t{4} * width * scale;
  std::vector<std::uint8_t> samples(row_bytes * height * scale);
  glReadPixels(0, 0, width * scale, height * scale, GL_RGBA, GL_UNSIGNED_BYTE, samples.data());
  Image image{width, height, std::vector<std::uint8_t>(std::size_t{3} * width * height)};
  std::uint8_t* out = image.rgb.data();
  for (int row = height - 1; row >= 0; --row) {
    const std::uint8_t* in = &samples[row_bytes * row * scale];
    // With one sample, all four are that one.
    const std::size_t right = std::size_t{4} * (scale - 1);
    const std::size_t up = row_bytes * (scale - 1);
    for (int x = 0; x < width; ++x, in += 4 + right) {
      for (std::size_t i = 0; i < 3; ++i) {
        *out++ = static_cast<std::uint8_t>(
            (in[i] + in[i + right] + in[i + up] + in[i + up + right] + 2) / 4);
      }
    }
  }
  return image;
}

}  // namespace

int samples_for(const RenderSettings& settings) {
  return settings.width * settings.height <= 2560 * 1440 ? 2 : 1;
}

Result<Painter> Painter::create() {
  Result<Programs> programs = Programs::link();
  BERM_TRY(programs);
  return Painter(std::move(*programs));
}

Painter::Painter(Programs programs) : programs_(std::move(programs)) {}

const Painter::Canvas& Painter::canvas_for(const RenderSettings& settings, const Finish& finish) {
  const int width = settings.width * finish.samples;
  const int height = settings.height * finish.samples;
  if (!canvas_ || canvas_->surfaces.width != width || canvas_->surfaces.height != height) {
    canvas_.reset();
    canvas_ = std::make_unique<Canvas>(
        Canvas{{width, height}, gl::Texture::make(GL_RGBA8, width, height)});
  }
  return *canvas_;
}

Result<void> Painter::make_shadows(const FrameInputs& inputs, const Finish& finish,
                                   const Bands& bands, glm::vec3 sun) {
  if (finish.shadows == Finish::Maps::kept) return {};
  const int size = finish.shadows == Finish::Maps::none ? 1 : finish.map_size * 3 / 2;
  if (shadows_->size != size) shadows_ = std::make_unique<Shadows>(size);
  if (finish.shadows == Finish::Maps::none) return {};
  return shadows_->draw(programs_, inputs.scene, bands, sun, inputs.camera.eye);
}

Result<void> Painter::make_relief(const FrameInputs& inputs, const Finish& finish,
                                  const Bands& bands) {
  const bool is_fresh = finish.relief == Finish::Maps::fresh;
  if (is_fresh || (finish.relief == Finish::Maps::renewed && !survey_.valid())) {
    survey_ = std::async(is_fresh ? std::launch::deferred : std::launch::async, ReliefMap::survey,
                         inputs.ground, bands, inputs.camera.eye, finish.map_size);
  }
  if (!survey_.valid() || survey_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
    return {};
  Result<std::vector<ReliefMap>> maps = survey_.get();
  BERM_TRY(maps);
  relief_ = std::make_unique<Relief>(std::move(*maps));
  return {};
}

Result<gl::Object> Painter::paint_canvas(const FrameInputs& inputs, const Finish& finish) {
  const Camera& camera = inputs.camera;
  const RenderSettings& settings = inputs.settings;
  const Canvas& canvas = canvas_for(settings, finish);
  const Surfaces& surfaces = canvas.surfaces;
  BERM_TRY(inputs.scene.arrange(camera, finish.foliage, settings.phase));
  // A world of blocks has no tile to bring its textures.
  if (inputs.scene.textures().empty()) BERM_TRY(inputs.scene.dress_as(inputs.ground));
  const auto prepare = [&](const gl::Program& program) {
    program.use();
    inputs.scene.textures().bind(program);
    describe_eye(program, camera, surfaces.height);
  };
  std::ranges::for_each(programs_.meshes, prepare);
  std::ranges::for_each(programs_.tiles, prepare);
  BERM_TRY(surfaces.draw(programs_, inputs.scene, camera));
  const Result<Bands> bands = surfaces.find_bands(camera);
  BERM_TRY(bands);
  BERM_TRY(report(settings.progress, 0.55));
  const Result<glm::vec3> sun =
      settings.sun ? direction_of(*settings.sun) : place_sun(inputs.ground, camera, *bands);
  BERM_TRY(sun);
  BERM_TRY(make_shadows(inputs, finish, *bands, *sun));
  BERM_TRY(report(settings.progress, 0.7));
  BERM_TRY(make_relief(inputs, finish, *bands));
  BERM_TRY(report(settings.progress, 0.8));

  Result<gl::Object> target =
      gl::draw_into({&canvas.picture}, nullptr, surfaces.width, surfaces.height);
  BERM_TRY(target);
  const auto describe = [&](const gl::Program& program) {
    program.use();
    program.set("depths", surfaces.depths, 0);
    program.set("normals", surfaces.normals, 1);
    program.set("surface_numbers", surfaces.numbers, 2);
    program.set("surface_shares", surfaces.shares, 3);
    shadows_->bind(program, 4, camera.eye);
    relief_->bind(program, 5, camera.eye);
    program.set("lake_depths", surfaces.lake_depths, 6);
    program.set("lake_flows", surfaces.lake_flows, 7);
    inputs.scene.textures().bind(program);
    program.set("sun", *sun);
    describe_view(program, inputs.ground, camera, *bands, surfaces.height, finish.woods_from);
  };
  describe(programs_.shade);
  const gl::Object no_vertices = gl::make_vertex_array();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  if (inputs.scene.blocks().has_blended()) {
    describe(programs_.block_blend);
    inputs.scene.blocks().draw_blended(programs_.block_blend, clip_matrix(camera, inputs.scene));
  }
  return target;
}

Result<Image> Painter::paint(const FrameInputs& inputs, const Finish& finish) {
  const Result<gl::Object> painted = paint_canvas(inputs, finish);
  BERM_TRY(painted);
  Image image = read_picture(inputs.settings.width, inputs.settings.height, finish.samples);
  BERM_TRY(gl::check_errors());
  BERM_TRY(report(inputs.settings.progress, 1));
  return image;
}

Result<void> Painter::paint_into(GLuint framebuffer, const FrameInputs& inputs,
                                 const Finish& finish) {
  BERM_TRY(paint_canvas(inputs, finish));
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  gl::blit(canvas_->picture, canvas_->surfaces.width, canvas_->surfaces.height,
           inputs.settings.width, inputs.settings.height, GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDisable(GL_DEPTH_TEST);
  return gl::check_errors();
}

}  // namespace berm
