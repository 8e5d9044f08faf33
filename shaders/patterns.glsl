// Reads the textures that all tiles share. GLSL 3.30 and GLSL ES 3.00.

// Godot puts its hints for a sampler here.
#ifndef BERM_UNFILTERED
#define BERM_UNFILTERED
#endif

// berm::pattern_texture() and berm::art_texture(): repeating, with mipmaps and linear filtering. A material
// has two layers of either. The first is the square root of its albedo, and a height; the second is the x
// and y of its normal, and its roughness.
uniform highp sampler2DArray berm_patterns;
uniform highp sampler2DArray berm_art;

// berm::palette_texture(). Row 0 has the material of each paint layer and, from column 256, of each class.
// Rows 1 and 2 describe each material and, from column 264, each material of structures.
uniform highp sampler2D berm_palette BERM_UNFILTERED;

const float berm_pattern_texels = 512.0;
const int berm_first_structure = 264;

// Turns a pattern away from the axes, and from the other patterns.
const mat2 berm_skew = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));

// A layer that repeats about every `period` metres, filtered for a pixel `footprint` metres wide. Turned by
// berm_skew or not, it is the same at every multiple of 65,536 m.
vec4 berm_pattern(float layer, vec2 at, float period, float footprint) {
  float repeats = floor(13107.2 / period + 0.5) / 13107.2;
  return textureLod(berm_patterns, vec3(at * repeats, layer), log2(footprint * berm_pattern_texels * repeats));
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

// Berm's own colours are as dark as real ground, and its lights as bright as the sun. Textures and models are
// made for an engine's weaker lights, so they are toned down to suit; and an engine tones everything up.
float berm_brightest(vec3 albedo) { return max(max(albedo.r, albedo.g), max(albedo.b, 0.0)); }
vec3 berm_toned_down(vec3 albedo) { return albedo * (0.38 + 0.55 * berm_brightest(albedo)); }
vec3 berm_toned_up(vec3 albedo) { return albedo * 2.0 / (0.38 + sqrt(0.1444 + 2.2 * berm_brightest(albedo))); }

// Where a material's textures are.
struct BermSwatch {
  vec3 tint;
  float bumpiness;
  vec2 repeats;  // To a metre. They are a whole number to 1,024 m.
  float layer;
  bool is_own;   // Whether they are in berm_art.
};

BermSwatch berm_swatch(int material) {
  vec4 usual = texelFetch(berm_palette, ivec2(material, 1), 0);
  vec4 own = texelFetch(berm_palette, ivec2(material, 2), 0);
  vec2 repeats = max(floor(1024.0 / max(own.xy, vec2(0.001)) + 0.5), vec2(1.0)) / 1024.0;
  if (own.z >= 0.0) return BermSwatch(vec3(1.0), 1.0, repeats, own.z, true);
  return BermSwatch(4.0 * usual.rgb, own.w, repeats, usual.w, false);
}

struct BermTexel {
  vec3 albedo;
  float height;  // 0 to 1.
  vec2 tilt;     // Toward the right of the image, and toward its top.
  float roughness;
};

// `uv` and `footprint` are in repeats.
vec4 berm_swatch_layer(BermSwatch swatch, float second, vec2 uv, float footprint) {
  vec3 at = vec3(uv, swatch.layer + second);
  if (swatch.is_own) return textureLod(berm_art, at, log2(footprint * float(textureSize(berm_art, 0).x)));
  return textureLod(berm_patterns, at, log2(footprint * berm_pattern_texels));
}

// At some metres right of an image's corner and down from it. If it `scatters`, a slow noise shifts the image
// to and fro, so that it never shows as a grid, and whichever of two shifts stands higher is seen.
BermTexel berm_texel(BermSwatch swatch, vec2 metres, float footprint, bool scatters) {
  vec2 uv = metres * swatch.repeats;
  float pixel = footprint * swatch.repeats.x;
  float shift = 0.0;
  if (scatters) {
    // Where a repeat takes only a few pixels, it fades to its mean, or it would show as a weave.
    pixel *= 1.0 + 900.0 * pixel * pixel;
    vec2 slow = max(floor(swatch.repeats * 85.0 + 0.5), vec2(1.0)) / 1024.0;
    shift = 19.0 * textureLod(berm_patterns, vec3(metres * slow, 0.0), 4.0).w;
  }
  vec2 stride = vec2(0.381, 0.618);
  uv += stride * floor(shift);
  vec4 colour = berm_swatch_layer(swatch, 0.0, uv, pixel);
  vec4 surface = berm_swatch_layer(swatch, 1.0, uv, pixel);
  if (scatters) {
    vec4 other = berm_swatch_layer(swatch, 0.0, uv + stride, pixel);
    float share = smoothstep(0.35, 0.65, fract(shift) + 0.35 * (other.a - colour.a));
    colour = mix(colour, other, share);
    surface = mix(surface, berm_swatch_layer(swatch, 1.0, uv + stride, pixel), share);
  }
  vec2 lean = (surface.xy * 2.0 - 1.0) * swatch.bumpiness;
  vec3 albedo = colour.rgb * colour.rgb;
  return BermTexel(swatch.is_own ? berm_toned_down(albedo) : albedo * swatch.tint, colour.a, lean * inversesqrt(max(1.0 - dot(lean, lean), 0.2)), surface.z);
}
