// The built-in models.

shader_type spatial;
render_mode specular_disabled, diffuse_lambert;

#include "thinning.gdshaderinc"

uniform float leafy;

void fragment() {
  BermSite site = BERM_SITE(offset, normalize(normal));
  BermMaterial material = berm_instanced(site, vec4(tint, leafy));
  BERM_SHOW(site, material);
  BACKLIGHT = vec3(0.25 * leafy);
}
