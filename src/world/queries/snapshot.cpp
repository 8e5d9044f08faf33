#include <algorithm>

#include <hwy/base.h>

#include <berm/snapshot.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/scenery.hpp"
#include "ground/queries.hpp"
#include "ground/rays.hpp"
#include "ground/windows.hpp"
#include "mesh/tile_mesh.hpp"
#include "world/extent.hpp"
#include "world/materials.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr std::size_t rays_per_job = 256;

/// A sight line stops this far short of its ends, so that the ground they stand on does not block
/// it.
constexpr double sight_line_margin = 0.002;

/// Kept out of line, so that the usual case needs no stack frame.
HWY_NOINLINE double unusual_height(const Snapshot& snapshot, Vec2 at) {
  const std::optional<Sample> found = snapshot.sample(at);
  return found ? found->height : std::numeric_limits<double>::max();
}

/// As many of the inputs as there are outputs for.
template <class Input, class Output>
std::span<const Input> as_many_as(std::span<const Input> inputs, std::span<Output> outputs) {
  return inputs.first(std::min(inputs.size(), outputs.size()));
}

template <class Answer, class Cast>
void cast_all(const View& view, std::span<const Ray> rays, std::span<Answer> out,
              const Cast& cast) {
  const std::size_t count = as_many_as(rays, out).size();
  const auto cast_some = [&](std::size_t job) {
    for (std::size_t i = job * rays_per_job; i < std::min(count, (job + 1) * rays_per_job); ++i)
      out[i] = cast(rays[i]);
    return Result<void>();
  };
  view.residency()->note(
      parallel_for(view.executor(), (count + rays_per_job - 1) / rays_per_job, cast_some));
}

}  // namespace

Snapshot::Snapshot(std::shared_ptr<const View> view) : view_(std::move(view)) {}

double Snapshot::height_or_far_above(Vec2 at) const {
  return quick_height(view_->resident(), at,
                      [this](Vec2 point) { return unusual_height(*this, point); });
}

void Snapshot::heights(std::span<const Vec2> points, std::span<double> out) const {
  view_->residency()->note(
      heights_at(view_->resident(), view_->executor(), as_many_as(points, out), out));
}

Estimate Snapshot::estimate(Vec2 at) const { return estimate_at(view_->resident(), at); }

std::optional<Sample> Snapshot::sample(Vec2 at) const {
  return view_->residency()->or_empty(sample_at(view_->resident(), at));
}

void Snapshot::samples(std::span<const Vec2> points, std::span<std::optional<Sample>> out) const {
  view_->residency()->note(
      samples_at(view_->resident(), view_->executor(), as_many_as(points, out), out));
}

Context Snapshot::context(Vec2 at) const {
  const Scenery* scenery = view_->content().base->scenery();
  return scenery != nullptr && within_limits(at) ? scenery->context_at(at) : Context{};
}

NearestZones Snapshot::nearest_zones(Vec2 at) const {
  const Zones* zones = zones_of(view_->content());
  return zones != nullptr && within_limits(at) ? zones->nearest(at) : NearestZones{};
}

const Recipe* Snapshot::recipe() const {
  const Scenery* scenery = view_->content().base->scenery();
  return scenery != nullptr ? &scenery->recipe() : nullptr;
}

std::uint64_t Snapshot::seed() const {
  const Scenery* scenery = view_->content().base->scenery();
  return scenery != nullptr ? scenery->seed() : 0;
}

const Layout* Snapshot::layout() const {
  const Zones* zones = zones_of(view_->content());
  return zones != nullptr ? &zones->layout() : nullptr;
}

std::optional<Hit> Snapshot::raycast(const Ray& ray) const {
  return view_->residency()->or_empty(cast_ray(view_->resident(), ray));
}

void Snapshot::raycasts(std::span<const Ray> rays, std::span<std::optional<Hit>> out) const {
  cast_all(*view_, rays, out, [this](const Ray& ray) { return raycast(ray); });
}

void Snapshot::raycasts_scene(std::span<const Ray> rays, std::span<std::optional<SceneHit>> out,
                              const SceneFilter& filter) const {
  cast_all(*view_, rays, out, [&](const Ray& ray) { return raycast_scene(ray, filter); });
}

bool Snapshot::visible(Vec3 from, Vec3 to) const {
  const double distance = length(to - from);
  if (distance <= 2 * sight_line_margin) return true;
  const Ray line{from + (to - from) * (sight_line_margin / distance), to - from,
                 distance - 2 * sight_line_margin};
  return !is_plainly_blocked(view_->resident(), line) && !raycast(line);
}

Result<void> Snapshot::status() const { return view_->residency()->status(); }

Result<void> Snapshot::checked(const std::function<void()>& queries) const {
  return view_->residency()->checked(queries);
}

Result<void> Snapshot::read_heights(const Window& window,
                                    std::span<std::int32_t> heights_mm) const {
  return berm::read_heights(view_->source(), view_->executor(), window, heights_mm);
}

Result<void> Snapshot::read_classes(const Window& window, std::span<GroundClass> classes) const {
  return berm::read_classes(view_->source(), view_->executor(), window, classes);
}

Result<void> Snapshot::read_paint(const Window& window, std::span<PaintMix> paint) const {
  return berm::read_paint(view_->source(), view_->executor(), window, paint);
}

Result<void> Snapshot::read_holes(const Window& window, std::span<std::uint8_t> holes) const {
  return berm::read_holes(view_->source(), view_->executor(), window, holes);
}

Result<void> Snapshot::read_cover(std::string_view extension, const Window& window,
                                  std::span<std::int32_t> depths_mm) const {
  BERM_TRY(require_window(window, depths_mm.size()));
  return view_->content()
      .channel({ChannelKey::Kind::cover, std::string(extension)})
      ->read(window, depths_mm);
}

Result<void> Snapshot::load(const Area& area, int level) const {
  BERM_TRY(require_range("the level", level, 0, limits::level));
  BERM_TRY(require_area("the area", area));
  const ResidentSurface& resident = view_->resident();
  const TileBox tiles = tiles_covering(posts_around(grid(), area), level);
  const auto count = static_cast<std::size_t>(tiles.count());
  if (count > resident.capacity()) {
    return fail(ErrorCode::limit,
                "the area has {} tiles and Host::memory holds {}; load less, or allow more", count,
                resident.capacity());
  }
  return parallel_for(view_->executor(), count, [&](std::size_t index) -> Result<void> {
    BERM_TRY(resident.fetch(tiles[static_cast<std::int64_t>(index)]));
    return {};
  });
}

Result<Mesh> Snapshot::mesh(const MeshTile& tile, const MeshSettings& settings) const {
  BERM_TRY(validate(tile));
  const auto posts = TilePosts::read(view_->source(), tile.key, settings.materials);
  BERM_TRY(posts);
  Result<Mesh> mesh = mesh_tile(view_->source(), grid(), **posts, tile, settings);
  if (mesh && settings.materials)
    mesh->materials = material_rule_of(view_->content()).materials_on(grid(), **posts);
  return mesh;
}

Snapshot Snapshot::surface(Surface surface) const {
  return View::make(view_->residency(), view_->state(), surface);
}

const Grid& Snapshot::grid() const { return view_->content().grid; }

const std::string& Snapshot::crs() const { return view_->content().crs; }

bool Snapshot::has_ground() const { return view_->content().base != Base::none(); }

std::optional<Area> Snapshot::bounds() const {
  const std::optional<PostBox> posts = view_->content().base->extent();
  if (!posts) return std::nullopt;
  return area_of(grid(), *posts);
}

Area Snapshot::content_area() const {
  const Result<const Content*> content = view_->whole_content();
  const Result<Area> area = content ? content_area_of(**content) : content.error();
  if (area) return *area;
  view_->residency()->note(area.error());
  return first_cell_of(view_->content());
}

Result<std::optional<Area>> Snapshot::edited_area() const {
  const Result<const Content*> content = view_->whole_content();
  return content ? berm::edited_area(**content) : content.error();
}

bool Snapshot::is_hand_made(const Area& area) const {
  const Area within = shared(area, whole_area(view_->content()));
  return within.min.x <= within.max.x && within.min.y <= within.max.y &&
         berm::is_hand_made(view_->content(), within);
}

std::optional<std::array<double, 2>> Snapshot::height_bounds(const Area& area) const {
  const Area within = shared(area, whole_area(view_->content()));
  if (!(within.min.x <= within.max.x && within.min.y <= within.max.y)) return std::nullopt;
  const HeightRange range = view_->source().range(posts_around(grid(), within));
  if (range.empty()) return std::nullopt;
  return std::array{to_metres(range.low), to_metres(range.high)};
}

const std::vector<std::string>& Snapshot::paint_layers() const {
  return view_->content().paint_layers;
}

std::uint64_t Snapshot::sequence() const { return view_->state()->sequence; }

}  // namespace berm
