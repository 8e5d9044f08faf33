// Puts ground, water, haze and sky together.

out vec4 out_colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 ray = ray_through(pixel);
  vec3 direction = normalize(ray);
  float depth = texelFetch(depths, pixel, 0).r;
  float wet = water_depth(ray, pixel);
  bool is_wet = wet > 0.0 && (depth == 0.0 || wet < depth);

  // What the pixel sees, and then what the water mirrors. One loop keeps the shader half the size.
  vec3 normal = vec3(0.0, 0.0, 1.0);
  float foam = 0.0;
  bool flows = false;
  vec3 seen[2];
  vec3 toward = direction;
  float trust = 1.0;
  for (int bounce = 0; bounce < (is_wet ? 2 : 1); ++bounce) {
    if (bounce == 1) {
      BermWater water = water_at(ray, wet, pixel, flows);
      normal = normalize(normal + water.bump);
      foam = water.foam;
      toward = reflect(direction, normal);
      toward.z = abs(toward.z);
      pixel = mirrored_pixel(ray * wet, toward, trust);
    }
    float ground = pixel.x < 0 ? 0.0 : texelFetch(depths, pixel, 0).r;
    float solid = ground > 0.0 ? trust : 0.0;
    seen[bounce] = solid < 1.0 ? sky(toward, pixel_angle) * (1.0 - solid) : vec3(0.0);
    if (solid > 0.0) seen[bounce] += lit_ground(ray_through(pixel) * ground, pixel) * solid;
  }

  vec3 light = seen[0];
  if (is_wet) light = lit_water(ray * wet, normal, foam, flows, light, depth > 0.0 ? (depth - wet) * length(ray) : 1e6, seen[1]);
  if (is_wet || depth > 0.0) light = through_haze(light, direction, (is_wet ? wet : depth) * length(ray));
  out_colour = vec4(develop(light) + (dither() - 0.5) / 255.0, 1.0);
}
