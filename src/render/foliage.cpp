// Foliage thins with distance, so that its cost follows the pixels: a tile asks for only a share of
// its instances, and those that stay are widened to cover for the others. Each then takes a model's
// detail by its height on the screen.

#include "render/foliage.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "instances/pattern.hpp"
#include "world/population.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// An instance has the first detail whose height in pixels it reaches, or is left out.
constexpr std::array<double, 4> least_pixels{130, 36, 11, 0.9};

/// Foliage starts to thin out where a pixel is this wide, in metres.
constexpr double thinning_pixel = 2.4;

/// Those this far out of the picture, in metres, may still throw a shadow or lean into it.
constexpr float view_margin = 50;

/// In metres. A wider tile near the eye only stands in until finer ones come, and is left bare.
constexpr double widest_stand = 1100;

/// Of one type and detail.
struct Stand {
  std::size_t type;
  int detail;
  std::vector<Scene::Pose> poses;
};

class Forester {
 public:
  Forester(const Snapshot& ground, const Camera& camera, FoliageDetail detail)
      : ground_(ground),
        camera_(camera),
        reach_(detail.distance),
        pixel_angle_(2 * camera.spread.y / detail.lines),
        to_clip_(camera.sides()) {}

  /// Nothing if none of a tile's instances can be seen.
  std::optional<double> distance_to(TileKey key, HeightRange range) const {
    if (range.empty()) return std::nullopt;
    const Area area = area_of(ground_.grid(), box_of(key));
    const glm::vec3 low = to_glm(Vec3{area.min.x, area.min.y, to_metres(range.low)} - camera_.eye);
    const glm::vec3 high =
        to_glm(Vec3{area.max.x, area.max.y, to_metres(range.high)} - camera_.eye);
    const double distance = DepthRange::of(low, high).nearest;
    const double side = extent(area).x;
    const bool is_stand_in =
        key.level > 0 && side > distance && side * std::sqrt(share_at(distance)) > widest_stand;
    if (distance > reach_ || is_stand_in ||
        is_outside(low - view_margin, high + view_margin, to_clip_))
      return std::nullopt;
    return distance;
  }

  /// The batches were thinned to `share` already.
  std::vector<Stand> stands_of(std::span<const InstanceBatch> batches, double share) const {
    std::vector<Stand> stands;
    for (const InstanceBatch& batch : batches) {
      // An undo may have taken its type away.
      if (batch.type >= ground_.instance_types().size()) continue;
      for (int detail = 0; detail < std::ssize(least_pixels); ++detail)
        stands.push_back({batch.type, detail, {}});
      sort_out(batch, share, std::span(stands).last(least_pixels.size()));
    }
    return stands;
  }

  double share_at(double distance) const {
    const double ratio = thinning_pixel / std::max(thinning_pixel, distance * pixel_angle_);
    return ratio * ratio;
  }

 private:
  void sort_out(const InstanceBatch& batch, double share, std::span<Stand> by_detail) const {
    const InstanceType& type = ground_.instance_types()[batch.type];
    const glm::vec3 origin = to_glm(batch.origin - camera_.eye);
    for (std::size_t index = 0; index < batch.ids.size(); ++index) {
      Scene::Pose pose = batch.transforms[index];
      const glm::vec3 at = origin + glm::vec3(pose[3], pose[7], pose[11]);
      const double distance = glm::length(at);
      const double luck = share_in(scramble(batch.ids[index]));
      const double own_share =
          type.kind == InstanceType::Kind::foliage ? std::min(share, share_at(distance)) : share;
      const double fading = std::min(1.0, 5 * (1 - distance / reach_));
      const double pixels = type.height.value_or(0) *
                            glm::length(glm::vec3(pose[2], pose[6], pose[10])) /
                            (distance * pixel_angle_) * (0.85 + 0.3 * luck);
      const auto detail =
          std::ranges::count_if(least_pixels, [&](double least) { return pixels < least; });
      if (luck * share >= own_share * fading || detail == std::ssize(by_detail)) continue;
      const auto spread = static_cast<float>(
          type.kind == InstanceType::Kind::foliage ? 1 / std::sqrt(own_share) : 1);
      for (int row = 0; row < 3; ++row) {
        const auto numbers = std::span(pose).subspan(std::size_t{4} * row, 4);
        numbers[0] *= spread;
        numbers[1] *= spread;
        numbers[3] = at[row];
      }
      by_detail[detail].poses.push_back(pose);
    }
  }

  const Snapshot& ground_;
  const Camera& camera_;
  double reach_;
  double pixel_angle_;
  glm::mat4 to_clip_;
};

}  // namespace

bool has_foliage(const Snapshot& ground) {
  return is_populated(View::of(ground).content()) &&
         std::ranges::count(ground.instance_types(), InstanceType::Kind::foliage,
                            &InstanceType::kind) > 0;
}

FoliageDetail FoliageDetail::of_picture(const Camera& camera, int lines) {
  return {std::clamp(lines, 600, 1440), std::clamp(2 * camera.focus, 9e3, 20e3)};
}

void Foliage::outdate(const Grid& grid, const Area& area) {
  for (auto& [key, tile] : tiles_) {
    if (!overlap(area_of(grid, box_of(key)), area)) continue;
    tile.is_stale = true;
    tile.range.reset();
  }
}

Result<std::size_t> Foliage::gather(const Snapshot& ground, const Camera& camera,
                                    FoliageDetail detail, std::size_t most) {
  const View& view = View::of(ground);
  const Forester forester(ground, camera, detail);
  std::vector<std::pair<double, TileKey>> wanted;
  for (auto& [key, tile] : tiles_) {
    if (!is_populated(view.content())) {
      tile = {};
      continue;
    }
    if (!tile.range) tile.range = view.source().range(box_of(key));
    const std::optional<double> distance = forester.distance_to(key, *tile.range);
    if (distance && (tile.is_stale || 1.5 * tile.share < forester.share_at(*distance)))
      wanted.emplace_back(*distance, key);
  }
  std::ranges::sort(wanted, {}, [](const auto& each) { return each.first; });
  wanted.resize(std::min(most, wanted.size()));
  BERM_TRY(parallel_for(view.executor(), wanted.size(), [&](std::size_t index) -> Result<void> {
    const auto [distance, key] = wanted[index];
    Tile& tile = tiles_.at(key);
    tile.is_stale = false;
    tile.share = std::max(tile.share, forester.share_at(distance));
    auto batches = ground.instance_batches(key, {tile.share});
    BERM_TRY(batches);
    tile.batches = std::move(*batches);
    return {};
  }));
  return wanted.size();
}

Result<void> Foliage::plant(const Snapshot& ground, const Camera& camera, FoliageDetail detail,
                            Scene& scene) const {
  const Forester forester(ground, camera, detail);
  scene.remove_instances();
  for (const auto& [key, tile] : tiles_) {
    if (tile.range && !forester.distance_to(key, *tile.range)) continue;
    for (const Stand& stand : forester.stands_of(tile.batches, tile.share))
      scene.add(ground.instance_types()[stand.type], stand.detail, camera.eye, stand.poses);
  }
  return gl::check_errors();
}

}  // namespace berm
