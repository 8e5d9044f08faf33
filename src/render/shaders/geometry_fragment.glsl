// A mesh, in one of the ways that MeshLook::Kind lists.

in vec3 normal;
in vec3 from_eye;
in vec2 uv;
in vec4 tint;

uniform vec3 eye;
uniform float pixel_angle;
// A structure's kind; or a model's roughness, its alpha cutoff and whether it is leafy.
uniform vec3 finish;
uniform sampler2D albedos;
uniform sampler2D bumps;
uniform sampler2D surfaces;

void keep_material(BermSite site, BermMaterial material, float leafy) {
  keep_surface(sees_albedo, site.normal + material.bump, vec4(material.roughness, leafy, 0.0, 0.0), vec4(sqrt(material.albedo), 1.0));
}

void main() {
#if MESH_KIND == 0
  keep_surface(sees_albedo, normal, vec4(1.0, 0.0, 0.0, 0.0), tint);
#elif MESH_KIND == 1
  keep_surface(sees_instance, normal, vec4(0.0), tint);
#elif MESH_KIND == 2
  BermSite site = berm_site(eye, from_eye, normalize(normal), from_eye, pixel_angle);
  keep_material(site, berm_built(site, int(finish.x), uv), 0.0);
#else
  BermSite site = berm_site(eye, from_eye, normalize(gl_FrontFacing ? normal : -normal), from_eye, pixel_angle);
  BermMaterial material = berm_modelled(site, uv, tint.rgb * tint.rgb, finish.x, albedos, bumps, surfaces);
  if (berm_cut_out_alpha(albedos, uv) < finish.y) discard;
  keep_material(site, material, finish.z);
#endif
}
