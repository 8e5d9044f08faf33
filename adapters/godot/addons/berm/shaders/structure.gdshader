shader_type spatial;
render_mode specular_disabled, diffuse_lambert;

#include "site.gdshaderinc"

uniform int kind;
uniform vec3 albedo;

varying vec3 position;
varying vec3 normal;

void vertex() {
  position = berm_origin + berm_from_godot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
  normal = berm_from_godot(NORMAL);
}

void fragment() {
  BermSite site = BERM_SITE(position, normalize(normal), vec4(albedo, 1.0));
  BermMaterial material = berm_built(site, kind);
  ALBEDO = berm_albedo(material.albedo);
  NORMAL = BERM_SEEN(site.normal + material.bump);
  SPECULAR = 0.0;
}
