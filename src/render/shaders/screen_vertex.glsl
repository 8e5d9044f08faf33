// One triangle that covers the screen.

out vec2 screen;  // -1 to 1.

void main() {
  screen = vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0;
  gl_Position = vec4(screen, 0.0, 1.0);
}
