// In UV2, a vertex has its layer of `tiles`, and the light that occlusion leaves it.

#include "site.gdshaderinc"

uniform sampler2DArray tiles : filter_nearest_mipmap, repeat_enable;

varying float glow;

void vertex() { glow = CUSTOM0.x; }

void fragment() {
  vec4 surface = texture(tiles, vec3(UV, round(UV2.x))) * COLOR;
  vec3 linear = pow(surface.rgb, vec3(2.2));
  ALBEDO = berm_albedo(berm_toned_down(linear) * UV2.y * (1.0 - glow));
  EMISSION = berm_albedo(berm_toned_down(linear * glow));
  SPECULAR = 0.0;
  ALPHA = surface.a;
#ifndef BLENDED
  ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
}
