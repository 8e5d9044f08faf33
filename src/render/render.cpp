#include <algorithm>

#include <berm/limits.hpp>
#include <berm/render.hpp>
#include <berm/select.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "render/chunks_in_view.hpp"
#include "render/egl_context.hpp"
#include "render/foliage.hpp"
#include "render/framing.hpp"
#include "render/lakes.hpp"
#include "render/painter.hpp"

namespace berm {
namespace {

/// In metres, unless the camera's subject is itself that large.
constexpr double view_distance = 60e3;

/// Structures are drawn within this many metres.
constexpr double structure_distance = 8000;

/// Meshes get no finer for pictures taller than this.
constexpr int most_detailed_lines = 1440;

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

Result<Image> draw(const Snapshot& ground, const Camera& camera, const RenderSettings& settings) {
  const Result<std::vector<MeshTile>> tiles = choose_tiles(ground, camera, settings);
  BERM_TRY(tiles);
  const Area near = grown({plan(camera.eye), plan(camera.eye)}, structure_distance);
  const Result<std::vector<Structure>> structures =
      ground.structures(shared(near, grown(Area{}, limits::coordinate)));
  BERM_TRY(structures);
  Scene scene;
  scene.set_paint_layers(ground.paint_layers());
  scene.set_debug_look(settings.debug);
  BERM_TRY(stream_tiles(ground, *tiles, scene, part_of(settings.progress, 0.15, 0.4)));
  scene.set_structures(*structures);
  const FoliageDetail detail = FoliageDetail::of_picture(camera, settings.height);
  if (settings.debug == DebugLook::none) {
    Foliage foliage;
    for (const MeshTile& tile : *tiles) foliage.add(tile.key);
    BERM_TRY(foliage.gather(ground, camera, detail, tiles->size()));
    BERM_TRY(foliage.plant(ground, camera, detail, scene));
  }
  BERM_TRY(stream_chunks_in_view(ground, camera, settings.height, scene));
  Scene lakes;
  BERM_TRY(add_lakes(ground, *tiles, lakes));
  Result<Painter> painter = Painter::create();
  BERM_TRY(painter);
  return painter->paint(
      {ground, scene, lakes, camera, settings},
      {.samples = samples_for(settings),
       .map_size = std::clamp(std::max(settings.width, settings.height), 256, 2048),
       .woods_from = has_foliage(ground) ? detail.distance : 0});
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
