// Between Godot's shaders and Berm's, whose z is up and whose colours are linear.

#include "patterns.gdshaderinc"
#include "materials.gdshaderinc"

// Where Godot's zero, or a tile's, lies in the world, less multiples of 65,536 m.
uniform vec3 berm_origin;

vec3 berm_from_godot(vec3 own) { return vec3(own.x, -own.z, own.y); }
vec3 berm_to_godot(vec3 own) { return vec3(own.x, own.z, -own.y); }

// For ALBEDO, which the Compatibility renderer takes in sRGB.
vec3 berm_albedo(vec3 linear) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  return max(1.055 * pow(max(linear, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
#else
  return linear;
#endif
}

// `seen` is the fragment's VERTEX, and `facing` its normal in that same space.
BermSite berm_site(vec3 position, vec3 normal, vec3 seen, vec3 facing, float pixel_angle, vec4 tint) {
  float away = length(seen);
  float slant = max(abs(dot(facing, seen)) / away, 0.03);
  return BermSite(position, normal, away, away * pixel_angle / sqrt(slant), 0.0, 0.0, vec3(0.0), vec4(0.0), tint);
}

// In fragment(), these give a direction in view space, and the site at a position in Berm's axes.
#define BERM_SEEN(direction) normalize(mat3(VIEW_MATRIX) * berm_to_godot(direction))
#define BERM_SITE(position, normal, tint) berm_site(position, normal, VERTEX, BERM_SEEN(normal), 2.0 / abs(PROJECTION_MATRIX[1][1] * VIEWPORT_SIZE.y), tint)
