layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_earthworks;
layout(location = 3) in vec4 vertex_coats;
layout(location = 4) in vec4 vertex_tint;

uniform mat4 to_clip;
uniform vec3 offset;  // From the eye to the tile's origin.

out vec3 normal;
out vec4 earthworks;
out vec4 coats;
out vec4 tint;

void main() {
  normal = vertex_normal;
  earthworks = vertex_earthworks;
  coats = vertex_coats;
  tint = vertex_tint;
  gl_Position = to_clip * vec4(vertex_position + offset, 1.0);
}
