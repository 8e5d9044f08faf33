#include "render/painter.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/patterns.hpp"
#include "render/sun.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Patterns are anchored to the world, to within a multiple of this many metres.
constexpr double pattern_period = 65536;

/// High country would be all snow by the lines of the Alps, so they rise until only the tops of
/// imported ground are above the snow line.
float climate_lift(const Snapshot& ground) {
  constexpr double alpine_snow_line = 2480;
  const std::optional<Area> bounds = ground.bounds();
  if (!bounds) return 0;
  const HeightRange range = View::of(ground).source().range(posts_in(ground.grid(), *bounds));
  const double line =
      std::max(to_metres(range.low) + 900, to_metres(0.35 * range.low + 0.65 * range.high));
  return static_cast<float>(std::max(0.0, line - alpine_snow_line));
}

void describe_view(const gl::Program& program, const Snapshot& ground, const Camera& camera,
                   const Bands& bands, int height, double woods_from) {
  program.set("forward", to_glm(camera.forward));
  program.set("right", to_glm(camera.right * camera.spread.x));
  program.set("up", to_glm(camera.up * camera.spread.y));
  program.set("pixel_angle", static_cast<float>(2 * camera.spread.y / height));
  const auto wrapped = [](double metres) { return std::remainder(metres, pattern_period); };
  program.set("eye", to_glm({wrapped(camera.eye.x), wrapped(camera.eye.y), camera.eye.z}));
  // The air thins for a view of a whole country, which would otherwise be all haze.
  const float nearest = glm::length(bands.front().front());
  program.set("clarity", std::max(1.0F, nearest / 2000));
  program.set("climate_lift", climate_lift(ground));
  program.set("painted_woods_from", static_cast<float>(woods_from));
  const std::optional<double> sea = ground.sea_level();
  program.set("has_sea", ground.crs().empty() || sea ? 0.0F : 1.0F);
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

Painter::Painter(Programs programs)
    : programs_(std::move(programs)),
      patterns_(make_patterns()),
      no_shadows_(Shadows::none()),
      no_relief_(Relief::none()) {}

Result<void> Painter::make_maps(const FrameInputs& inputs, const Finish& finish, const Bands& bands,
                                glm::vec3 sun) {
  const Vec3 eye = inputs.camera.eye;
  if (finish.shadows != Finish::Maps::kept) shadows_.reset();
  if (finish.shadows == Finish::Maps::fresh) {
    Result<Shadows> shadows =
        Shadows::draw(programs_, inputs.scene, bands, sun, finish.map_size * 3 / 2);
    BERM_TRY(shadows);
    shadows_.emplace(std::move(*shadows), eye);
  }
  BERM_TRY(report(inputs.settings.progress, 0.7));
  if (finish.relief != Finish::Maps::kept) relief_.reset();
  if (finish.relief == Finish::Maps::fresh) {
    Result<Relief> relief = Relief::survey(inputs.ground, bands, eye, finish.map_size);
    BERM_TRY(relief);
    relief_.emplace(std::move(*relief), eye);
  }
  return report(inputs.settings.progress, 0.8);
}

Result<Image> Painter::paint(const FrameInputs& inputs, const Finish& finish) {
  const Camera& camera = inputs.camera;
  const RenderSettings& settings = inputs.settings;
  const int width = settings.width * finish.samples;
  const int height = settings.height * finish.samples;
  BERM_TRY(inputs.scene.prepare(camera.eye, settings.phase));
  BERM_TRY(inputs.lakes.prepare(camera.eye, settings.phase));
  const Result<Surfaces> surfaces =
      Surfaces::draw(programs_, inputs.scene, inputs.lakes, camera, width, height);
  BERM_TRY(surfaces);
  BERM_TRY(report(settings.progress, 0.55));
  const Result<glm::vec3> sun = settings.sun ? direction_of(*settings.sun)
                                             : place_sun(inputs.ground, camera, surfaces->bands);
  BERM_TRY(sun);
  BERM_TRY(make_maps(inputs, finish, surfaces->bands, *sun));

  const gl::Texture picture = gl::Texture::make(GL_RGBA8, width, height);
  const auto target = gl::draw_into({&picture}, nullptr, width, height);
  BERM_TRY(target);
  const auto moved_since = [&](const auto& maps) {
    return maps ? to_glm(camera.eye - maps->second) : glm::vec3(0);
  };
  const auto describe = [&](const gl::Program& program) {
    program.use();
    program.set("depths", surfaces->depths, 0);
    program.set("normals", surfaces->normals, 1);
    program.set("earthworks", surfaces->earthworks, 2);
    program.set("patterns", patterns_, 3);
    (shadows_ ? shadows_->first : no_shadows_).bind(program, 4, moved_since(shadows_));
    (relief_ ? relief_->first : no_relief_).bind(program, 5, moved_since(relief_));
    program.set("coats", surfaces->coats, 6);
    program.set("tints", surfaces->tints, 7);
    program.set("lake_depths", surfaces->lake_depths, 8);
    program.set("sun", *sun);
    describe_view(program, inputs.ground, camera, surfaces->bands, height, finish.woods_from);
  };
  describe(programs_.shade);
  const gl::Object no_vertices = gl::make_vertex_array();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  if (inputs.scene.blocks().has_blended()) {
    describe(programs_.block_blend);
    inputs.scene.blocks().draw_blended(programs_.block_blend, clip_matrix(camera, inputs.scene));
  }

  Image image = read_picture(settings.width, settings.height, finish.samples);
  BERM_TRY(gl::check_errors());
  BERM_TRY(report(settings.progress, 1));
  return image;
}

}  // namespace berm
