#pragma once

#include <berm/art.hpp>
#include <berm/look.hpp>

namespace berm {

/// Appends a material as the two layers that shaders/patterns.glsl reads, at the texture's size.
/// All of its images are set.
void append_layers(const Textures& textures, LookTexture& texture);

}  // namespace berm
