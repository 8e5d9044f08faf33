// The outputs of geometry_fragment.glsl, for a block.

layout(location = 0) out float out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_earthworks;
layout(location = 3) out vec4 out_coats;
layout(location = 4) out vec4 out_tint;

void main() {
  out_tint = vec4(sqrt(block_texel().rgb), glow);
  out_depth = 1.0 / gl_FragCoord.w;
  out_normal = vec4(normalize(normal.xyz) * 0.5 + 0.5, 1.0);
  out_earthworks = vec4(0.0, 0.0, 0.0, 33.0 / 255.0);
  out_coats = vec4(normal.w);
}
