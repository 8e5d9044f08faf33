// Blended blocks are laid over the finished picture.

out vec4 out_colour;

void main() {
  vec4 texel = block_texel();
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float solid = texelFetch(depths, pixel, 0).r;
  float depth = dot(from_eye, forward);
  if (solid > 0.0 && solid < depth) discard;

  vec3 direction = normalize(from_eye);
  vec3 facing = normalize(normal.xyz);
  vec3 light = lit_block(from_eye, facing, texel.rgb, normal.w, glow);
  // It hides more of what lies further behind it, and mirrors the sky at a glance.
  float behind = solid > 0.0 ? solid - depth : 0.0;
  float alpha = mix(texel.a, 1.0, texel.a * texel.a * (1.0 - exp(-0.15 * behind)));
  float mirror = 0.03 + 0.7 * pow(max(1.0 - abs(dot(direction, facing)), 0.0), 5.0);
  float hidden = mix(alpha, 1.0, mirror);
  light = mix(light, clear_sky(reflect(direction, facing)), mirror / hidden);
  out_colour = vec4(develop(through_haze(light, direction, length(from_eye))), hidden);
}
