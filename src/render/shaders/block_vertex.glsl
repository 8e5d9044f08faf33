layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal;  // And the light that occlusion leaves.
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in uvec2 vertex_look;  // Its texture's layer, and its type.

uniform mat4 to_clip;
uniform vec3 offset;
// Two texels a type: its colour; and its glow, and the layer of its frame at this phase, which is -1 if it has
// no animation and -2 if the frame is blank.
uniform sampler2D block_types;

out vec3 from_eye;
out vec4 normal;
out vec3 uv;
flat out vec4 colour;
flat out float glow;

void main() {
  ivec2 row = ivec2(vertex_look.y % 128u * 2u, vertex_look.y / 128u);
  vec2 state = texelFetch(block_types, row + ivec2(1, 0), 0).xy;
  colour = texelFetch(block_types, row, 0);
  glow = state.x;
  uv = vec3(vertex_uv, state.y >= 0.0 ? state.y : float(vertex_look.x));
  normal = vertex_normal;
  from_eye = vertex_position + offset;
  gl_Position = state.y < -1.5 ? vec4(2.0, 2.0, 2.0, 1.0) : to_clip * vec4(from_eye, 1.0);
}
