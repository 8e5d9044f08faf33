#pragma once

#include <optional>

#include <berm/ground.hpp>
#include <berm/result.hpp>

#include "ground/resident_surface.hpp"

namespace berm {

/// Where a ray first meets the surface, from either side; see Snapshot::raycast.
Result<std::optional<Hit>> cast_ray(const ResidentSurface& surface, const Ray& ray);

}  // namespace berm
