shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "site.gdshaderinc"

varying vec3 offset;

void vertex() {
  offset = berm_from_godot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

void fragment() {
  vec3 up = vec3(0.0, 0.0, 1.0);
  BermSite site = BERM_SITE(offset, up);
  vec2 ripple = berm_fractal(site.position.xy * vec2(1.0, 1.6) + 0.2 * TIME, 23.0, site.footprint).yz * 0.04;
  NORMAL = BERM_SEEN(vec3(-ripple, 1.0));
  ALBEDO = berm_albedo(vec3(0.004, 0.030, 0.040));
  ROUGHNESS = 0.08;
  ALPHA = mix(0.88, 1.0, pow(max(1.0 - abs(dot(VIEW, NORMAL)), 0.0), 5.0));
}
