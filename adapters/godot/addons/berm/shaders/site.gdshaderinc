// Between Godot's shaders and Berm's, whose z is up and whose colours are linear.

#define BERM_UNFILTERED : filter_nearest, repeat_disable
#include "patterns.gdshaderinc"
#include "materials.gdshaderinc"

// Where Godot's zero, or a tile's, lies in the world, less multiples of 65,536 m.
uniform vec3 berm_origin;

vec3 berm_from_godot(vec3 own) { return vec3(own.x, -own.z, own.y); }
vec3 berm_to_godot(vec3 own) { return vec3(own.x, own.z, -own.y); }

// One of Berm's colours for ALBEDO, which the Compatibility renderer takes in sRGB.
vec3 berm_albedo(vec3 own) {
  vec3 linear = berm_toned_up(own);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  return max(1.055 * pow(max(linear, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
#else
  return linear;
#endif
}

// In fragment(), these give a direction in view space, and the site at an offset from berm_origin. They take Berm's axes.
#define BERM_SEEN(direction) normalize(mat3(VIEW_MATRIX) * berm_to_godot(direction))
#define BERM_SITE(offset, normal) berm_site(berm_origin, offset, normal, berm_from_godot(mat3(INV_VIEW_MATRIX) * VERTEX), 2.0 / abs(PROJECTION_MATRIX[1][1] * VIEWPORT_SIZE.y))

// In fragment(), this shows a BermMaterial. The rougher it is, the less it shines at a slant.
#define BERM_SHOW(site, material) ALBEDO = berm_albedo(material.albedo); NORMAL = BERM_SEEN(site.normal + material.bump); ROUGHNESS = material.roughness; SPECULAR = 0.5 * (1.0 - material.roughness * material.roughness)
