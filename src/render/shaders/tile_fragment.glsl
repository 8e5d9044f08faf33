// A tile of images. A shader that may discard is slow, and so is reading
// a cover, so each is compiled in only for the tiles that need it.

uniform sampler2D normals;
uniform sampler2D classes;
uniform sampler2D earthworks;
uniform sampler2D holes;
uniform sampler2D layers;
uniform sampler2DArray paint;
uniform sampler2D berm_palette;
uniform float inside;

in vec2 post;
in float has_data;

void main() {
  BermCover cover = berm_no_cover();
#if TILE_KIND >= 2
  if (berm_is_hole(holes, post, has_data)) discard;
#endif
#if TILE_KIND >= 1
  cover = berm_ground_cover(classes, earthworks, layers, paint, berm_palette, post);
#endif
  keep_surface(sees_ground, berm_ground_normal(normals, post, inside), cover.materials, cover.shares);
}
