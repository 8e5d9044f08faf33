shader_type spatial;
render_mode specular_disabled, diffuse_lambert;

#include "tile.gdshaderinc"

void fragment() {
  if (BERM_IS_HOLE) discard;
  BermCover cover = BERM_COVER;
  vec3 normal = BERM_NORMAL;
  BermSite site = BERM_SITE(berm_position, normal, cover.tint);
  site.earthworks = cover.earthworks;
  site.coats = cover.coats;
  BermMaterial material = berm_material_at(site);
  ALBEDO = berm_albedo(material.albedo);
  NORMAL = BERM_SEEN(normal + material.bump);
  AO = min(material.openness, 1.0);
  SPECULAR = 0.0;
}
