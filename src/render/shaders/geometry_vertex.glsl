layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_tint;
layout(location = 4) in mat3x4 pose;

uniform mat4 to_clip;
uniform vec3 offset;  // From the eye to the tile's origin.
uniform float is_posed;

out vec3 normal;
out vec3 from_eye;
out vec2 uv;
out vec4 tint;

void main() {
  normal = vertex_normal;
  uv = vertex_uv;
  tint = vertex_tint;
  from_eye = vertex_position + offset;
  if (is_posed > 0.0) {
    from_eye = vec4(vertex_position, 1.0) * pose + offset;
    vec3 x = pose[0].xyz, y = pose[1].xyz, z = pose[2].xyz;
    normal = normalize(vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y)));
    // Each has a shade of its own, which comes of how it is turned.
    vec2 own = fract(normalize(x).x * vec2(171.3, 437.7)) - 0.5;
    tint.rgb *= 1.0 + 0.26 * own.x + vec3(0.2, 0.04, -0.06) * own.y * tint.a;
  }
  gl_Position = to_clip * vec4(from_eye, 1.0);
}
