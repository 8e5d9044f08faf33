#pragma once

#include <span>

#include <berm/host.hpp>
#include <berm/result.hpp>

#include "formats/export/triangulation.hpp"

namespace berm {

/// Ground that is to be meshed with few triangles. Its arrays have a value for each post.
struct GroundToFit {
  int columns = 0;
  int rows = 0;
  std::vector<float> heights;
  /// One over how far the mesh may stray there; 0 where it does not matter.
  std::vector<float> strictness;
  /// 1 for a post that must be a vertex. It may be empty.
  std::vector<std::uint8_t> is_required;
};

/// Triangles that stray no further than that from the ground's own, between its posts too.
Result<Triangulation> fit_triangles(const GroundToFit& ground, const Progress& progress);

}  // namespace berm
