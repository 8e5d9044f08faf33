#pragma once

#include <vector>

#include "mesh/tile_posts.hpp"

namespace berm {

/// Decides what the ground looks like. shaders/ground_cover.glsl and berm_bare_shares in
/// materials.glsl are the same rule for a GPU, and a test holds the two together.
struct MaterialRule {
  /// The material of each paint layer.
  std::vector<std::uint16_t> layers;
  /// How far above the Alps' the tree and snow lines lie, in metres.
  double climate_lift = 0;

  /// For each of the 65 x 65 posts of a tile that was read with its earthworks.
  std::vector<MaterialMix> materials_on(const Grid& grid, const TilePosts& ground) const;
};

}  // namespace berm
