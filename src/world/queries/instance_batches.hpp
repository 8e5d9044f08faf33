#pragma once

#include "ground/tile_cache.hpp"
#include "store/content.hpp"

namespace berm {

/// See Snapshot::instance_batches. The ground that they stand on is read through `cache`.
Result<std::vector<InstanceBatch>> batches_on(const Content& content, TileCache& cache,
                                              TileKey tile, double share);

}  // namespace berm
