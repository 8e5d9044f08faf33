uniform mat4 to_clip;
uniform vec3 offset;  // From the eye to the tile's origin.
uniform sampler2D heights;
uniform float spacing;
uniform float inside;
uniform vec4 edges;

out vec2 post;
out float has_data;

void main() {
  BermVertex vertex = berm_ground_vertex(heights, spacing, inside, edges, gl_VertexID);
  post = vertex.post;
  has_data = vertex.has_data;
  gl_Position = to_clip * vec4(vertex.position + offset, 1.0);
}
