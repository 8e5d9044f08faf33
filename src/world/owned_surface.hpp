#pragma once

#include <memory>

#include "ground/resident_surface.hpp"
#include "world/surfaces.hpp"

namespace berm {

/// A surface together with the table through which its resident tiles are read.
struct OwnedSurface {
  OwnedSurface(const Content& content, Surface surface, TileCache& cache)
      : source(make_surface(content, surface)), resident(content.grid, *source, cache) {}

  std::unique_ptr<const SurfaceSource> source;
  ResidentSurface resident;
};

}  // namespace berm
