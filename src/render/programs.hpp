#pragma once

#include <array>

#include "render/gl.hpp"

namespace berm {

/// One for each pass over each kind of thing.
struct Programs {
  static Result<Programs> link();

  /// By MeshLook::Kind.
  std::array<gl::Program, 4> meshes;
  gl::Program mesh_shadow;
  gl::Program cut_out_shadow;
  gl::Program block;
  gl::Program block_shadow;
  gl::Program shade;
  gl::Program block_blend;
  /// For tiles of images: bare ones, those with a cover, and those with holes too.
  std::array<gl::Program, 3> tiles;
  gl::Program tile_shadow;
};

}  // namespace berm
