#pragma once

#include <glm/vec3.hpp>

#include <berm/scene.hpp>

namespace berm {

/// The linear colour of a vertex of a tile's mesh.
glm::vec3 debug_colour(DebugLook look, const StreamedTile& tile, std::size_t vertex);

}  // namespace berm
