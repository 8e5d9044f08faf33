// Reads a tile of images for one pixel: its holes, its normal, and what covers it. GLSL 3.30 and GLSL ES
// 3.00. `post` and `has_data` are those of BermVertex. Filter the normals, the earthworks and the paint
// linearly. In place of an image that is empty, bind one texel of zero.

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

// What lies over the bare ground at a point: up to four of Snapshot::ground_materials(), and their shares.
struct BermCover {
  vec4 materials;
  vec4 shares;
};

// A fifth material takes the place of the weakest.
BermCover berm_with_cover(BermCover cover, float material, float share) {
  vec4 slot = vec4(equal(cover.materials, vec4(material)));
  if (slot == vec4(0.0)) {
    vec4 order = cover.shares + vec4(0.0, 1e-5, 2e-5, 3e-5);
    float weakest = min(min(order.x, order.y), min(order.z, order.w));
    if (share <= weakest) return cover;
    slot = vec4(equal(order, vec4(weakest)));
    return BermCover(mix(cover.materials, vec4(material), slot), mix(cover.shares, vec4(share), slot));
  }
  return BermCover(cover.materials, cover.shares + slot * share);
}

BermCover berm_no_cover() { return BermCover(vec4(-1.0), vec4(0.0)); }

// `layers` is TileImages::layers as one row, and `palette` is berm::palette_texture(). Paint, the formation,
// the batters and the classes each take their share of what is left, as in Snapshot::read_materials.
BermCover berm_ground_cover(highp sampler2D classes, highp sampler2D earthworks, highp sampler2D layers,
                            highp sampler2DArray paint, highp sampler2D palette, vec2 post) {
  BermCover cover = berm_no_cover();
  float left = 1.0;
  for (int n = 0; n < textureSize(layers, 0).x; ++n) {
    float weight = berm_paint_weight(paint, post, n);
    cover = berm_with_cover(cover, texelFetch(palette, ivec2(berm_layer(layers, n), 0), 0).x, weight);
    left -= weight;
  }
  if (textureSize(earthworks, 0).x > 1) {
    vec2 edges = textureLod(earthworks, berm_texel_of(post), 0.0).rg * (255.0 / 127.0) - 1.0;
    float formation = clamp(0.5 + 2.0 * edges.x, 0.0, 1.0);
    cover = berm_with_cover(cover, 9.0, left * formation);
    cover = berm_with_cover(cover, edges.y > 0.0 ? 10.0 : 11.0, left * (1.0 - formation) * abs(edges.y));
    left *= (1.0 - formation) * (1.0 - abs(edges.y));
  }
  // A class belongs to the middle of its cell. Those of earthworks, from 7 on, are passed over.
  ivec2 first = ivec2(floor(post - 0.5));
  vec2 across = post - 0.5 - vec2(first);
  ivec4 kinds = ivec4(berm_ground_class(classes, first), berm_ground_class(classes, first + ivec2(1, 0)),
                      berm_ground_class(classes, first + ivec2(0, 1)), berm_ground_class(classes, first + ivec2(1, 1)));
  vec4 near = vec4(1.0 - across.x, across.x, 1.0 - across.x, across.x) * vec4(vec2(1.0 - across.y), vec2(across.y));
  near *= vec4(lessThan(kinds, ivec4(7)));
  near *= left / max(dot(near, vec4(1.0)), 1e-4);
  for (int corner = 0; corner < 4; ++corner) {
    if (kinds.x > 0) cover = berm_with_cover(cover, texelFetch(palette, ivec2(256 + kinds.x, 0), 0).x, near.x);
    kinds = kinds.yzwx;
    near = near.yzwx;
  }
  return cover;
}
