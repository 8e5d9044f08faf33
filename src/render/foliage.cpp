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

/// Of one type and detail.
struct Stand {
  std::size_t type;
  int detail;
  std::vector<Scene::Pose> poses;
};

class Forester {
 public:
  Forester(const Snapshot& ground, const Camera& camera, int lines)
      : ground_(ground),
        camera_(camera),
        pixel_angle_(2 * camera.spread.y / std::clamp(lines, 600, 1440)),
        to_clip_(camera.sides()) {}

  Result<std::vector<Stand>> stands_on(TileKey key) const {
    std::vector<Stand> stands;
    const Area area = area_of(ground_.grid(), box_of(key));
    const HeightRange range = View::of(ground_).source().range(box_of(key));
    if (range.empty()) return stands;
    const glm::vec3 low = to_glm(Vec3{area.min.x, area.min.y, to_metres(range.low)} - camera_.eye);
    const glm::vec3 high =
        to_glm(Vec3{area.max.x, area.max.y, to_metres(range.high)} - camera_.eye);
    const double distance = glm::length(glm::clamp(glm::vec3(0), low, high));
    if (distance > foliage_distance(camera_) ||
        is_outside(low - view_margin, high + view_margin, to_clip_))
      return stands;
    const double share = share_at(distance);
    const auto batches = ground_.instance_batches(key, {share});
    BERM_TRY(batches);
    for (const InstanceBatch& batch : *batches) {
      for (int detail = 0; detail < std::ssize(least_pixels); ++detail)
        stands.push_back({batch.type, detail, {}});
      sort_out(batch, share, std::span(stands).last(least_pixels.size()));
    }
    return stands;
  }

 private:
  double share_at(double distance) const {
    const double ratio = thinning_pixel / std::max(thinning_pixel, distance * pixel_angle_);
    return ratio * ratio;
  }

  /// The batch was thinned to `share` already.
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
      const double fading = std::min(1.0, 5 * (1 - distance / foliage_distance(camera_)));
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
  double pixel_angle_;
  glm::mat4 to_clip_;
};

}  // namespace

bool has_foliage(const Snapshot& ground) {
  return is_populated(View::of(ground).content()) &&
         std::ranges::count(ground.instance_types(), InstanceType::Kind::foliage,
                            &InstanceType::kind) > 0;
}

double foliage_distance(const Camera& camera) { return std::clamp(2 * camera.focus, 9e3, 20e3); }

Result<void> add_foliage(const Snapshot& ground, std::span<const MeshTile> tiles,
                         const Camera& camera, int lines, Scene& scene) {
  const View& view = View::of(ground);
  if (!is_populated(view.content())) return {};
  const Forester forester(ground, camera, lines);
  std::vector<std::vector<Stand>> stands(tiles.size());
  BERM_TRY(parallel_for(view.executor(), tiles.size(), [&](std::size_t index) -> Result<void> {
    Result<std::vector<Stand>> found = forester.stands_on(tiles[index].key);
    BERM_TRY(found);
    stands[index] = std::move(*found);
    return {};
  }));
  for (const std::vector<Stand>& of_tile : stands) {
    for (const Stand& stand : of_tile)
      scene.add(ground.instance_types()[stand.type], stand.detail, stand.poses);
  }
  return gl::check_errors();
}

}  // namespace berm
