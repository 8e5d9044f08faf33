#pragma once

#include <string_view>

/// The sources in shaders/, here and at the project's root, which the build turns into string
/// literals.

// NOLINTBEGIN(readability-duplicate-include): shaders share their parts.
namespace berm::shaders {

inline std::string_view geometry_vertex() {
  return
#include "geometry_vertex.glsl.inc"
      ;
}

// clang-format off
inline std::string_view geometry_fragment() {
  return
#include "patterns.glsl.inc"
#include "materials.glsl.inc"
#include "surfaces.glsl.inc"
#include "surface_outputs.glsl.inc"
#include "geometry_fragment.glsl.inc"
      ;
}

inline std::string_view cut_out_shadow() {
  return
#include "patterns.glsl.inc"
#include "materials.glsl.inc"
#include "cut_out_shadow.glsl.inc"
      ;
}

inline std::string_view tile_vertex() {
  return
#include "ground_vertex.glsl.inc"
#include "tile_vertex.glsl.inc"
      ;
}

inline std::string_view tile_fragment() {
  return
#include "ground_cover.glsl.inc"
#include "surfaces.glsl.inc"
#include "surface_outputs.glsl.inc"
#include "tile_fragment.glsl.inc"
      ;
}
// clang-format on

inline std::string_view screen_vertex() {
  return
#include "screen_vertex.glsl.inc"
      ;
}

/// Each part uses those before it.
inline std::string_view shade_fragment() {
  // clang-format off
  return
#include "patterns.glsl.inc"
#include "sky.glsl.inc"
#include "materials.glsl.inc"
#include "surfaces.glsl.inc"
#include "shade.glsl.inc"
#include "water.glsl.inc"
#include "picture.glsl.inc"
      ;
  // clang-format on
}

inline std::string_view block_vertex() {
  return
#include "block_vertex.glsl.inc"
      ;
}

// clang-format off
inline std::string_view block_fragment() {
  return
#include "block_texel.glsl.inc"
#include "surfaces.glsl.inc"
#include "surface_outputs.glsl.inc"
#include "block_fragment.glsl.inc"
      ;
}

inline std::string_view block_shadow() {
  return
#include "block_texel.glsl.inc"
      "void main() { block_texel(); }";
}

inline std::string_view block_blend() {
  return
#include "patterns.glsl.inc"
#include "sky.glsl.inc"
#include "materials.glsl.inc"
#include "surfaces.glsl.inc"
#include "shade.glsl.inc"
#include "block_texel.glsl.inc"
#include "block_blend.glsl.inc"
      ;
}
// clang-format on

}  // namespace berm::shaders
// NOLINTEND(readability-duplicate-include)
