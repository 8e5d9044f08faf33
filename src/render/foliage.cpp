// A tile has the foliage that its nearest point needs. Each instance is kept or left out by its own
// distance, those that stay are widened to cover for the others, and each takes a model's detail by
// its height on the screen. That is worked out again only once the eye has moved enough to matter.

#include "render/foliage.hpp"

#include <algorithm>

#include "base/vectors.hpp"

namespace berm {
namespace {

/// An instance has the first detail whose height in pixels it reaches, or is left out.
constexpr std::array<double, 4> least_pixels{130, 36, 11, 0.9};

/// Foliage starts to thin out where a pixel is this wide, in metres.
constexpr double thinning_pixel = 2.4;

/// Those this far out of the picture, in metres, may still throw a shadow or lean into it.
constexpr float foliage_margin = 50;

/// As a share of a tile's distance.
constexpr double move_that_matters = 0.02;

}  // namespace

bool has_foliage(const Snapshot& ground) {
  const bool is_sown = ground.recipe() != nullptr && !ground.recipe()->scatters.empty();
  return std::ranges::count(ground.instance_types(), InstanceType::Kind::foliage,
                            &InstanceType::kind) > 0 &&
         (is_sown || ground.instance_count() > 0);
}

FoliageDetail FoliageDetail::for_pixel(double pixel_angle, double distance) {
  return {pixel_angle, {std::min(thinning_pixel / pixel_angle, distance), distance}};
}

TileFoliage::TileFoliage(const StreamedTile& tile,
                         std::vector<std::shared_ptr<const UploadedModel>> models)
    : batches_(tile.instances),
      models_(std::move(models)),
      share_(tile.instance_share),
      low_{tile.area.min.x, tile.area.min.y, tile.low},
      high_{tile.area.max.x, tile.area.max.y, tile.high} {
  for (const InstanceBatch& batch : batches_)
    types_.push_back(tile.snapshot->instance_types()[batch.type]);
}

std::span<const MeshPart> TileFoliage::stands(const Camera& camera, const glm::mat4& sides,
                                              const FoliageDetail& detail) {
  const glm::vec3 low = to_glm(low_ - camera.eye);
  const glm::vec3 high = to_glm(high_ - camera.eye);
  const double distance = DepthRange::of(low, high).nearest;
  if (batches_.empty() || distance > detail.range.distance ||
      is_outside(low - foliage_margin, high + foliage_margin, sides))
    return {};
  if (detail.pixel_angle != detail_.pixel_angle ||
      length(camera.eye - eye_) > 1 + distance * move_that_matters) {
    eye_ = camera.eye;
    detail_ = detail;
    stands_.clear();
    for (std::size_t i = 0; i < batches_.size(); ++i) sort_out(types_[i], batches_[i], *models_[i]);
  }
  return stands_;
}

void TileFoliage::sort_out(const InstanceType& type, const InstanceBatch& batch,
                           const UploadedModel& model) {
  std::array<std::vector<MeshPart::Pose>, least_pixels.size()> by_detail;
  const glm::vec3 origin = to_glm(batch.origin - eye_);
  const bool thins = type.kind == InstanceType::Kind::foliage;
  for (std::size_t index = 0; index < batch.ids.size(); ++index) {
    MeshPart::Pose pose = batch.transforms[index];
    const double distance = glm::length(origin + glm::vec3(pose[3], pose[7], pose[11]));
    const double share = thins ? std::min(share_, detail_.range.share_at(distance)) : 1;
    const double fading = std::min(1.0, 5 * (1 - distance / detail_.range.distance));
    const double luck = batch.ranks[index] / share;
    const double pixels = type.height.value_or(0) *
                          glm::length(glm::vec3(pose[2], pose[6], pose[10])) /
                          (distance * detail_.pixel_angle) * (0.85 + 0.3 * luck);
    const auto detail =
        std::ranges::count_if(least_pixels, [&](double least) { return pixels < least; });
    if (luck >= fading || detail == std::ssize(by_detail)) continue;
    for (const std::size_t number : {0, 1, 4, 5, 8, 9})
      pose[number] *= static_cast<float>(1 / std::sqrt(share));
    by_detail[detail].push_back(pose);
  }
  for (int detail = 0; detail < std::ssize(by_detail); ++detail) {
    if (by_detail[detail].empty()) continue;
    for (const std::shared_ptr<const Geometry>& part : model[detail])
      stands_.emplace_back(part, batch.origin, by_detail[detail]);
  }
}

}  // namespace berm
