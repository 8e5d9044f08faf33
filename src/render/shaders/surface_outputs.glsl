layout(location = 0) out float out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_numbers;
layout(location = 3) out vec4 out_shares;

// See surfaces.glsl.
void keep_surface(float kind, vec3 normal, vec4 numbers, vec4 shares) {
  out_depth = 1.0 / gl_FragCoord.w;
  out_normal = vec4(normalize(normal) * 0.5 + 0.5, kind);
  out_numbers = numbers;
  out_shares = shares;
}
