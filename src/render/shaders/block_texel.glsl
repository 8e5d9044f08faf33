// What every pass over the blocks starts from.

uniform sampler2DArray block_tiles;
uniform float least_alpha;

in vec3 from_eye;
in vec4 normal;
in vec3 uv;
flat in vec4 colour;
flat in float glow;

vec4 block_texel() {
  vec4 texel = texture(block_tiles, uv) * colour;
  if (texel.a < least_alpha) discard;
  return texel;
}
