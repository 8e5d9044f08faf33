// A river's vertices have their velocity in UV, with x east and y north, and their rapids in UV2.

shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "site.gdshaderinc"

varying vec3 offset;

void vertex() { offset = berm_from_godot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz); }

void fragment() {
  vec3 up = vec3(0.0, 0.0, 1.0);
  BermWater water = berm_water(BERM_SITE(offset, up), vec3(UV, UV2.x), TIME);
  NORMAL = BERM_SEEN(up + water.bump);
  ALBEDO = berm_albedo(mix(vec3(0.004, 0.030, 0.040), vec3(0.6), water.foam));
  ROUGHNESS = mix(0.08, 0.9, water.foam);
  ALPHA = mix(0.88, 1.0, pow(max(1.0 - abs(dot(VIEW, NORMAL)), 0.0), 5.0));
}
