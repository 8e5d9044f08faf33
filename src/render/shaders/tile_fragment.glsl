// As geometry_fragment.glsl, for a tile of images. A shader that may discard is slow, and so is reading
// a cover, so each is compiled in only for the tiles that need it.

uniform sampler2D normals;
uniform sampler2D classes;
uniform sampler2D holes;
uniform sampler2D layers;
uniform sampler2DArray paint;
uniform sampler2D palette;
uniform float inside;

in vec2 post;
in float has_data;

layout(location = 0) out float out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_earthworks;
layout(location = 3) out vec4 out_coats;
layout(location = 4) out vec4 out_tint;

void main() {
  BermCover cover = BermCover(vec4(0.0), vec3(0.0), vec4(0.0));
#if TILE_KIND >= 2
  if (berm_is_hole(holes, post, has_data)) discard;
#endif
#if TILE_KIND >= 1
  cover = berm_ground_cover(classes, layers, paint, palette, post);
#endif
  out_depth = 1.0 / gl_FragCoord.w;
  out_normal = vec4(berm_ground_normal(normals, post, inside) * 0.5 + 0.5, 1.0);
  out_earthworks = vec4(cover.earthworks, 0.0);
  out_coats = cover.coats;
  out_tint = cover.tint;
}
