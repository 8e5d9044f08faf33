#pragma once

#include <optional>

#include <berm/ground.hpp>
#include <berm/result.hpp>

#include "ground/resident_surface.hpp"

namespace berm {

/// Of unit length; nothing for a ray that can meet nothing.
std::optional<Vec3> direction_of(const Ray& ray);

/// Where a ray first meets the surface, from either side; see Snapshot::raycast.
Result<std::optional<Hit>> cast_ray(const ResidentSurface& surface, const Ray& ray);

/// A quick test, which is true only if cast_ray would give a hit.
bool is_plainly_blocked(const ResidentSurface& surface, const Ray& ray);

}  // namespace berm
