// Reads a tile of images for one pixel: its holes, its normal, and what covers it. GLSL 3.30 and GLSL ES
// 3.00. `post` and `has_data` are those of BermVertex. Filter the normals and the paint linearly. In
// place of an image that is empty, bind one texel of zero.

bool berm_is_hole(highp sampler2D holes, vec2 post, float has_data) {
  ivec2 cell = clamp(ivec2(post), ivec2(0), textureSize(holes, 0) - 1);
  return has_data < 0.999 || texelFetch(holes, cell, 0).r > 0.5;
}

vec2 berm_texel_of(vec2 post) { return (post + 0.5) / 65.0; }

// Of unit length. `inside` is that of the TileMorph: detail fades as the tile morphs to its parent.
vec3 berm_ground_normal(highp sampler2D normals, vec2 post, float inside) {
  vec2 folded = textureLod(normals, berm_texel_of(post), 0.0).rg;
  if (inside > 0.0) {
    vec2 blurred = textureLod(normals, berm_texel_of(post + vec2(1.0, 0.4)), 0.0).rg +
                   textureLod(normals, berm_texel_of(post - vec2(1.0, 0.4)), 0.0).rg +
                   textureLod(normals, berm_texel_of(post + vec2(0.4, -1.0)), 0.0).rg +
                   textureLod(normals, berm_texel_of(post - vec2(0.4, -1.0)), 0.0).rg;
    folded = mix(folded, blurred / 4.0, inside);
  }
  folded = folded * (255.0 / 127.0) - 1.0;
  return normalize(vec3(folded, 1.0 - abs(folded.x) - abs(folded.y)));
}

// For materials of your own: the GroundClass of a cell, from -1 to 64 each way; and the weight of the
// tile's nth layer, whose number in Snapshot::paint_layers() is berm_layer(layers, n).
int berm_ground_class(highp sampler2D classes, ivec2 cell) {
  return int(texelFetch(classes, clamp(cell + 1, ivec2(0), textureSize(classes, 0) - 1), 0).r * 255.0 + 0.5);
}
int berm_layer(highp sampler2D layers, int n) { return int(texelFetch(layers, ivec2(n, 0), 0).r * 255.0 + 0.5); }
float berm_paint_weight(highp sampler2DArray paint, vec2 post, int n) {
  return textureLod(paint, vec3(berm_texel_of(post), float(n)), 0.0).r;
}

// The classes and the paint at a point, as materials.glsl takes them. All zeros is bare ground.
struct BermCover {
  vec4 coats;       // Shares of dirt, rock, sand and snow.
  vec3 earthworks;  // Shares of formation, cut and fill.
  vec4 tint;        // Of anything else: the colour times the share, and the share.
};

void berm_add_cover(inout BermCover cover, highp sampler2D palette, int column, float share) {
  cover.coats += texelFetch(palette, ivec2(column, 0), 0) * share;
  cover.earthworks += texelFetch(palette, ivec2(column, 1), 0).rgb * share;
  cover.tint += texelFetch(palette, ivec2(column, 2), 0) * share;
}

// `layers` is TileImages::layers as one row, and `palette` is berm::palette_texture(). Paint lies over
// class.
BermCover berm_ground_cover(highp sampler2D classes, highp sampler2D layers, highp sampler2DArray paint,
                            highp sampler2D palette, vec2 post) {
  BermCover cover = BermCover(vec4(0.0), vec3(0.0), vec4(0.0));
  float bare = 1.0;
  for (int n = 0; n < textureSize(layers, 0).x; ++n) {
    float weight = berm_paint_weight(paint, post, n);
    berm_add_cover(cover, palette, berm_layer(layers, n), weight);
    bare -= weight;
  }
  // A class belongs to the middle of its cell.
  ivec2 first = ivec2(floor(post - 0.5));
  vec2 across = post - 0.5 - vec2(first);
  for (int corner = 0; corner < 4; ++corner) {
    ivec2 offset = ivec2(corner % 2, corner / 2);
    vec2 near = mix(1.0 - across, across, vec2(offset));
    berm_add_cover(cover, palette, 256 + berm_ground_class(classes, first + offset), near.x * near.y * bare);
  }
  return cover;
}
