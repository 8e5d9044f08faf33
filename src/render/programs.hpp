#pragma once

#include "render/gl.hpp"

namespace berm {

/// One for each pass over each kind of thing.
struct Programs {
  static Result<Programs> link();

  gl::Program geometry;
  gl::Program geometry_shadow;
  gl::Program block;
  gl::Program block_shadow;
  gl::Program shade;
  gl::Program block_blend;
};

}  // namespace berm
