// A picture takes four passes: what each pixel sees; shadow maps and relief maps, both fitted to
// just that; and one pass over the screen that makes materials, light, water, haze and sky.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <berm/limits.hpp>
#include <berm/render.hpp>
#include <berm/select.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "render/chunks_in_view.hpp"
#include "render/egl_context.hpp"
#include "render/foliage.hpp"
#include "render/height_grid.hpp"
#include "render/patterns.hpp"
#include "render/picture_size.hpp"
#include "render/relief.hpp"
#include "render/shadows.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// In metres, unless the camera's subject is itself that large.
constexpr double view_distance = 60e3;

/// Structures are drawn within this many metres.
constexpr double structure_distance = 8000;

/// How far a mountain's shadow is looked for, in metres.
constexpr double shadow_reach = 6000;

/// Up to this many pixels, each is the mean of four samples.
constexpr int most_supersampled = 2560 * 1440;

/// Meshes get no finer for pictures taller than this.
constexpr int most_detailed_lines = 1440;

/// Patterns are anchored to the world, to within a multiple of this many metres.
constexpr double pattern_period = 65536;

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
  BERM_TRY(require_range("the sun's bearing", settings.sun->x, -360, 360));
  return require_range("the sun's height", settings.sun->y, 1, 90);
}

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

glm::vec3 direction_of(Vec2 degrees) {
  const Vec2 angles = degrees * radians_per_degree;
  return {std::sin(angles.x) * std::cos(angles.y), std::cos(angles.x) * std::cos(angles.y),
          std::sin(angles.y)};
}

/// Light from the downhill side, and a little from behind the camera, shows the ground's shape
/// best. The sun stands as low as it can without a mountain's shadow falling on most of the
/// foreground.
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

Result<std::vector<MeshTile>> choose_tiles(const Snapshot& ground, const Camera& camera,
                                           const RenderSettings& settings) {
  if (!ground.has_ground()) return std::vector<MeshTile>();
  const Area around =
      grown({plan(camera.eye), plan(camera.eye)}, std::max(view_distance, 8 * camera.focus));
  const Area area = ground.bounds().value_or(shared(around, grown(Area{}, limits::coordinate)));
  const double aspect = camera.spread.x / camera.spread.y;
  const Viewer viewer{
      .eye = camera.eye,
      .direction = camera.forward,
      .aspect = aspect,
      .field_of_view = settings.field_of_view,
      .lines = std::min(settings.height,
                        static_cast<int>(most_detailed_lines * std::min(1.0, 2 / aspect)) + 1),
      .pixel_error = 6,
      .cell_pixels = 5};
  return select_tiles(ground, area, viewer);
}

Result<void> upload_lakes(const Snapshot& ground, std::vector<MeshTile> tiles, Scene& scene) {
  const Waters& waters = View::of(ground).content().waters;
  std::erase_if(tiles, [&](const MeshTile& tile) {
    return std::ranges::none_of(waters, [&](const auto& water) {
      return !water->is_sea() &&
             overlap(water->area(ground.grid()), area_of(ground.grid(), box_of(tile.key)));
    });
  });
  return stream_tiles(ground.surface(Surface::water), tiles, scene);
}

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
                   const Bands& bands, int height) {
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
  program.set("painted_woods_from",
              has_foliage(ground) ? static_cast<float>(foliage_distance(camera)) : 0);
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
  for (std::size_t index = 0; index < image.rgb.size(); ++index) {
    const std::size_t pixel = index / 3;
    const std::uint8_t* first = &samples[(height - 1 - pixel / width) * scale * row_bytes +
                                         pixel % width * scale * 4 + index % 3];
    int sum = scale * scale / 2;
    for (int sample = 0; sample < scale * scale; ++sample)
      sum += first[sample / scale * row_bytes + sample % scale * std::size_t{4}];
    image.rgb[index] = static_cast<std::uint8_t>(sum / (scale * scale));
  }
  return image;
}

Result<Image> draw(const Snapshot& ground, const Camera& camera, const RenderSettings& settings) {
  const int scale = settings.width * settings.height <= most_supersampled ? 2 : 1;
  const int width = settings.width * scale;
  const int height = settings.height * scale;
  const int map_size = std::clamp(std::max(settings.width, settings.height), 256, 2048);

  const Result<std::vector<MeshTile>> tiles = choose_tiles(ground, camera, settings);
  BERM_TRY(tiles);
  const Area near = grown({plan(camera.eye), plan(camera.eye)}, structure_distance);
  const Result<std::vector<Structure>> structures =
      ground.structures(shared(near, grown(Area{}, limits::coordinate)));
  BERM_TRY(structures);
  Scene scene(ground.paint_layers(), camera.eye);
  scene.set_debug_look(settings.debug);
  BERM_TRY(stream_tiles(ground, *tiles, scene, part_of(settings.progress, 0.15, 0.4)));
  for (const Structure& structure : *structures) scene.add(structure);
  if (settings.debug == DebugLook::none) {
    BERM_TRY(add_foliage(ground, *tiles, camera, settings.height, scene));
  }
  BERM_TRY(stream_chunks_in_view(ground, camera, settings.height, scene));
  BERM_TRY(scene.blocks().prepare(camera.eye, settings.phase));
  Scene lakes({}, camera.eye);
  BERM_TRY(upload_lakes(ground, *tiles, lakes));
  const Result<Programs> programs = Programs::link();
  BERM_TRY(programs);
  const Result<Surfaces> surfaces = Surfaces::draw(*programs, scene, lakes, camera, width, height);
  BERM_TRY(surfaces);
  BERM_TRY(report(settings.progress, 0.55));
  const Result<glm::vec3> sun =
      settings.sun ? direction_of(*settings.sun) : place_sun(ground, camera, surfaces->bands);
  BERM_TRY(sun);
  const Result<Shadows> shadows =
      Shadows::draw(*programs, scene, surfaces->bands, *sun, map_size * 3 / 2);
  BERM_TRY(shadows);
  BERM_TRY(report(settings.progress, 0.7));
  const Result<Relief> relief = Relief::survey(ground, surfaces->bands, camera.eye, map_size);
  BERM_TRY(relief);
  BERM_TRY(report(settings.progress, 0.8));

  const gl::Texture patterns = make_patterns();
  const gl::Texture picture = gl::Texture::make(GL_RGBA8, width, height);
  const auto target = gl::draw_into({&picture}, nullptr, width, height);
  BERM_TRY(target);
  const auto describe = [&](const gl::Program& program) {
    program.use();
    program.set("depths", surfaces->depths, 0);
    program.set("normals", surfaces->normals, 1);
    program.set("earthworks", surfaces->earthworks, 2);
    program.set("patterns", patterns, 3);
    shadows->bind(program, 4);
    relief->bind(program, 5);
    program.set("coats", surfaces->coats, 6);
    program.set("tints", surfaces->tints, 7);
    program.set("lake_depths", surfaces->lake_depths, 8);
    program.set("sun", *sun);
    describe_view(program, ground, camera, surfaces->bands, height);
  };
  describe(programs->shade);
  const gl::Object no_vertices = gl::make_vertex_array();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  if (scene.blocks().has_blended()) {
    describe(programs->block_blend);
    scene.blocks().draw_blended(programs->block_blend, clip_matrix(camera, scene));
  }

  Image image = read_picture(settings.width, settings.height, scale);
  BERM_TRY(gl::check_errors());
  BERM_TRY(report(settings.progress, 1));
  return image;
}

}  // namespace

Result<Image> render(const Snapshot& ground, const RenderSettings& settings) {
  BERM_TRY(validate(settings));
  const Result<Camera> camera = frame(ground, settings);
  BERM_TRY(camera);
  const auto context = EglContext::create();
  BERM_TRY(context);
  return draw(ground, *camera, settings);
}

}  // namespace berm
