#pragma once

#include "render/camera.hpp"
#include "render/models.hpp"

namespace berm {

/// Whether a world may have trees of its own, in place of painted woods.
bool has_foliage(const Snapshot& ground);

/// How much of the instances a picture has. With distance they lose detail, and then foliage thins
/// out, and what is left spreads to fill the gaps.
struct FoliageDetail {
  /// Where foliage starts to thin out in a picture whose pixels are so many radians across.
  static FoliageDetail for_pixel(double pixel_angle, double distance);

  /// In radians.
  double pixel_angle = 0;
  InstanceRange range;
};

/// The instances of one tile.
class TileFoliage {
 public:
  /// There is a model for each of its batches.
  TileFoliage(const StreamedTile& tile, std::vector<std::shared_ptr<const UploadedModel>> models);

  /// The copies to draw for a camera; none if it cannot see the tile.
  std::span<const MeshPart> stands(const Camera& camera, const glm::mat4& sides,
                                   const FoliageDetail& detail);

 private:
  void sort_out(const InstanceType& type, const InstanceBatch& batch, const UploadedModel& model);

  std::vector<InstanceBatch> batches_;
  /// One for each batch.
  std::vector<InstanceType> types_;
  std::vector<std::shared_ptr<const UploadedModel>> models_;
  double share_;
  Vec3 low_;
  Vec3 high_;
  /// With the eye and the detail that they were sorted out for.
  std::vector<MeshPart> stands_;
  Vec3 eye_;
  FoliageDetail detail_;
};

}  // namespace berm
