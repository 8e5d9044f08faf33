shader_type spatial;
render_mode diffuse_lambert;

#include "tile.gdshaderinc"

void fragment() {
  if (BERM_IS_HOLE) discard;
  BermCover cover = BERM_COVER;
  BermSite site = BERM_SITE(berm_offset, BERM_NORMAL);
  BermMaterial material = berm_material_at(site, cover.materials, cover.shares);
  BERM_SHOW(site, material);
  AO = min(material.openness, 1.0);
}
