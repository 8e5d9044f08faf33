in vec3 normal;
in vec4 earthworks;

layout(location = 0) out float out_depth;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_earthworks;

void main() {
  out_depth = 1.0 / gl_FragCoord.w;
  out_normal = vec4(normal * 0.5 + 0.5, 1.0);
  out_earthworks = earthworks;
}
