// Lays two repeating patterns over the world. GLSL 3.30 and GLSL ES 3.00.

// berm::pattern_texture(), repeating, with mipmaps and linear filtering.
uniform highp sampler2DArray berm_patterns;

const float berm_pattern_texels = 512.0;

// Turns a pattern away from the axes, and from the other patterns.
const mat2 berm_skew = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));

// A layer that repeats every `period` metres, filtered for a pixel `footprint` metres wide.
vec4 berm_pattern(float layer, vec2 at, float period, float footprint) {
  return textureLod(berm_patterns, vec3(at / period, layer), log2(footprint * berm_pattern_texels / period));
}

// x and w are noises, and yz the slope of x; all from about -1 to 1. They fade out where so many
// repeats are in sight that they would show as a weave.
vec4 berm_fractal(vec2 at, float period, float footprint) {
  float shown = smoothstep(30.0, 220.0, period / footprint);
  return (berm_pattern(0.0, at, period, footprint) * 2.0 - 1.0) * shown;
}

// x is the height of a dome, 0 to 1, and yz its slope; w is its own number, 0 to 1.
vec4 berm_domes(vec2 at, float diameter, float footprint) {
  return berm_pattern(1.0, at, diameter * 32.0, footprint) * vec4(1.0, 2.0, 2.0, 1.0) - vec4(0.0, 1.0, 1.0, 0.0);
}
