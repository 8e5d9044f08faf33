#pragma once

#include <tiny_gltf.h>

#include "support/support.hpp"
#include "support/triangles.hpp"

/// Exported meshes, read with none of Berm's code. Triangles have z up, and are from the file's own
/// origin.

namespace berm::test {

std::vector<Triangle> read_obj(const fs::path& file);
tinygltf::Model open_glb(const fs::path& file);
std::vector<Triangle> read_glb(const fs::path& file);

}  // namespace berm::test
