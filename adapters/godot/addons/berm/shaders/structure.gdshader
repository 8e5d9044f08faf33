shader_type spatial;
render_mode diffuse_lambert;

#include "site.gdshaderinc"

uniform int kind;

varying vec3 offset;
varying vec3 normal;

void vertex() {
  offset = berm_from_godot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
  normal = berm_from_godot(NORMAL);
}

void fragment() {
  BermSite site = BERM_SITE(offset, normalize(normal));
  BermMaterial material = berm_built(site, kind, UV);
  BERM_SHOW(site, material);
}
