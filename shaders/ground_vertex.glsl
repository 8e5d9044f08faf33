// Places the vertices of berm::tile_grid() on one tile of images. GLSL 3.30 and GLSL ES 3.00.
// berm::grid_vertex is the same function in C++.

struct BermVertex {
  vec3 position;   // In metres from the tile's origin, z up.
  vec2 post;       // Where that is on the tile, 0 to 64. The functions of ground_cover.glsl take it.
  float has_data;  // 1 or 0. Pass it on to berm_is_hole.
};

// The post that stands for one at some levels coarser, with its height.
vec3 berm_post_at(highp sampler2D heights, ivec2 post, int levels) {
  post = post >> levels << levels;
  return vec3(vec2(post), texelFetch(heights, post, 0).r);
}

// `heights` and `spacing` are those of TileImages, and `inside` and `edges` those of its TileMorph.
// `index` is the vertex's number, such as gl_VertexID.
BermVertex berm_ground_vertex(highp sampler2D heights, float spacing, float inside, vec4 edges, int index) {
  const float no_height = 1e29;
  ivec2 post = ivec2(index % 65, index / 65);
  float levels = inside;
  if (post.x % 64 == 0) levels = post.x == 0 ? edges.x : edges.y;
  if (post.y % 64 == 0) levels = post.y == 0 ? edges.z : edges.w;
  vec3 from = berm_post_at(heights, post, int(levels));
  vec3 to = berm_post_at(heights, post, int(levels) + 1);
  if (from.z > no_height) return BermVertex(vec3(from.xy * spacing, 0.0), from.xy, 0.0);
  vec3 at = to.z > no_height ? from : from + (to - from) * fract(levels);
  return BermVertex(vec3(at.xy * spacing, at.z), at.xy, 1.0);
}
