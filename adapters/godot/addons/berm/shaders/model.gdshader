// A model that the world has from its user.

shader_type spatial;
render_mode cull_disabled, diffuse_lambert;

#include "thinning.gdshaderinc"

uniform vec4 colour;
uniform float roughness;
uniform float metalness;
uniform float alpha_cutoff;
uniform sampler2D albedos : hint_default_white;
uniform sampler2D normals : hint_normal;
uniform sampler2D surfaces : hint_default_white;

void fragment() {
  BermSite site = BERM_SITE(offset, normalize(FRONT_FACING ? normal : -normal));
  BermMaterial material = berm_modelled(site, UV, colour.rgb * tint * tint, roughness, albedos, normals, surfaces);
  if (berm_cut_out_alpha(albedos, UV) * colour.a < alpha_cutoff) discard;
  BERM_SHOW(site, material);
  METALLIC = metalness * texture(surfaces, UV).b;
  BACKLIGHT = vec3(alpha_cutoff > 0.0 ? 0.25 : 0.0);
}
