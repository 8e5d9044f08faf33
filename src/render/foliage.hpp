#pragma once

#include <span>

#include "render/camera.hpp"
#include "render/scene.hpp"

namespace berm {

/// Whether a world may have trees of its own, in place of painted woods.
bool has_foliage(const Snapshot& ground);

/// How far instances are drawn, in metres.
double foliage_distance(const Camera& camera);

/// Adds the instances that stand on some tiles and may be seen in a picture of so many lines. With
/// distance they lose detail, and then foliage thins out, and what is left spreads to fill the
/// gaps.
Result<void> add_foliage(const Snapshot& ground, std::span<const MeshTile> tiles,
                         const Camera& camera, int lines, Scene& scene);

}  // namespace berm
