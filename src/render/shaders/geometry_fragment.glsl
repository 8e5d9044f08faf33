in vec3 normal;
in vec4 earthworks;
in vec4 coats;
in vec4 tint;

layout(location = 0) out float out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_earthworks;
layout(location = 3) out vec4 out_coats;
layout(location = 4) out vec4 out_tint;

void main() {
  out_depth = 1.0 / gl_FragCoord.w;
  out_normal = vec4(normalize(normal) * 0.5 + 0.5, 1.0);
  out_earthworks = earthworks;
  out_coats = coats;
  out_tint = tint;
}
