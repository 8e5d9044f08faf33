#pragma once

#include "render/camera.hpp"

namespace berm {

/// Gives a host the chunks that a picture of so many lines shows, and those that may shade them:
/// the nearest first, until it has 12 million triangles.
Result<void> stream_chunks_in_view(const Snapshot& world, const Camera& camera, int lines,
                                   MeshHost& host);

}  // namespace berm
