#pragma once

#include <cstdint>

#include <berm/look.hpp>

namespace berm {

enum class Pattern : std::uint8_t { grass, earth, rock, grit, stones, masonry };

/// In pattern_texture(), which starts with two layers of noise.
inline int first_layer_of(Pattern pattern) { return 2 + 2 * static_cast<int>(pattern); }

inline constexpr int pattern_side = 512;

/// Appends the two layers that shaders/patterns.glsl reads. Its colours are a half on average.
void append_pattern(Pattern pattern, LookTexture& texture);

}  // namespace berm
