in vec2 uv;

uniform vec3 finish;
uniform sampler2D albedos;

void main() {
  if (berm_cut_out_alpha(albedos, uv) < finish.y) discard;
}
