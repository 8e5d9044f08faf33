#pragma once

#include <span>

#include <berm/scene.hpp>

/// Each sorts triangles by what they are made of, into one collider for each material.

namespace berm {

std::vector<Collider> colliders_of(const Mesh& ground, std::span<const Structure> structures);
std::vector<Collider> colliders_of(const ChunkMeshes& meshes);

}  // namespace berm
