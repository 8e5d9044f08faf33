#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "store/content.hpp"

namespace berm {

/// Casts rays at the structures of one state of a world. Any thread may use it.
class StructureRays {
 public:
  /// The content must outlive it. It keeps about `memory` bytes of triangles.
  StructureRays(const Content& content, std::size_t memory);

  /// `direction` is of unit length.
  Result<std::optional<SceneHit>> cast(Vec3 origin, Vec3 direction, double max_distance) const;

 private:
  struct Patch;
  struct Search;

  Result<void> search_between(double from, double to, Search& search) const;
  Result<std::shared_ptr<const Patch>> patch_at(TileKey square) const;

  const Content& content_;
  std::unique_ptr<const SurfaceSource> ground_;
  std::size_t memory_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<TileKey, std::shared_ptr<const Patch>, TileKeyHasher> patches_;
  mutable std::size_t bytes_ = 0;
};

}  // namespace berm
