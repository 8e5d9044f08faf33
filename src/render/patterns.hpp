#pragma once

#include "render/gl.hpp"

namespace berm {

/// Two repeating patterns that every material is made of, so that the renderer ships no pictures.
/// In both, red is a height, and green and blue are its slope, with a half for level.
/// - Layer 0 is fractal noise; its alpha is a second, unrelated noise.
/// - Layer 1 is a heap of domes, for tree crowns and stones; its alpha is a number for each dome.
gl::Texture make_patterns();

}  // namespace berm
