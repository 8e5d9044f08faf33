#include <algorithm>

#include <berm/limits.hpp>
#include <berm/render.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/egl_context.hpp"
#include "render/foliage.hpp"
#include "render/framing.hpp"
#include "render/painter.hpp"

namespace berm {
namespace {

/// In metres, unless the camera's subject is itself that large.
constexpr double view_distance = 60e3;

/// Structures are drawn within this many metres.
constexpr double structure_distance = 8000;

/// Meshes get no finer for pictures taller than this.
constexpr int most_detailed_lines = 1440;

/// About 12 million triangles.
constexpr std::size_t block_memory = std::size_t{1} << 30U;

Viewer viewer_for(const Camera& camera, const RenderSettings& settings) {
  const double aspect = camera.spread.x / camera.spread.y;
  return {.eye = camera.eye,
          .direction = camera.forward,
          .aspect = aspect,
          .field_of_view = settings.field_of_view,
          .lines = std::min(settings.height,
                            static_cast<int>(most_detailed_lines * std::min(1.0, 2 / aspect)) + 1),
          .pixel_error = 1,
          .cell_pixels = 5,
          .frustum_only = true};
}

Result<Image> draw(const Snapshot& ground, const Camera& camera, const RenderSettings& settings) {
  const Area around =
      grown({plan(camera.eye), plan(camera.eye)}, std::max(view_distance, 8 * camera.focus));
  const auto foliage = FoliageDetail::for_pixel(
      2 * camera.spread.y / std::clamp(settings.height, 600, most_detailed_lines),
      std::clamp(2 * camera.focus, 9e3, 20e3));
  Scene scene;
  scene.set_debug_look(settings.debug);
  BERM_TRY(stream_view(
      ground, scene,
      {.area = ground.bounds().value_or(shared(around, grown(Area{}, limits::coordinate))),
       .viewer = viewer_for(camera, settings),
       .parts = Scene::parts_for(settings.debug, foliage.range, structure_distance),
       .block_memory = block_memory,
       .blocks = {.ambient_occlusion = true},
       .progress = part_of(settings.progress, 0.15, 0.4)}));
  Result<Painter> painter = Painter::create();
  BERM_TRY(painter);
  return painter->paint(
      {ground, scene, camera, settings},
      {.samples = samples_for(settings),
       .map_size = std::clamp(std::max(settings.width, settings.height), 256, 2048),
       .foliage = foliage,
       .woods_from = has_foliage(ground) ? foliage.range.distance : 0});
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
