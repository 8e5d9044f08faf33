#pragma once

#include "handles.hpp"

/// Each part of the scene as a Dictionary of Godot's arrays, in its axes. `position` is where the
/// part's own origin lies in its node.

namespace berm::godot {

Variant texture_of(const LookTexture& texture);
Variant images_of(const StreamedTile& tile, Vector3 position);
Variant surface_of(const WaterMesh& water, Vector3 position);
Variant surface_of(const Structure& structure, Vector3 position);

/// Its buffer is a MultiMesh's: a transform, a white colour, and as custom data the rank and the
/// tile's share.
Variant batch_of(const InstanceBatch& batch, double share, Vector3 position);

/// Animated blocks have their first frames.
Result<Variant> blocks_of(const StreamedChunk& chunk, Vector3 position);

}  // namespace berm::godot
