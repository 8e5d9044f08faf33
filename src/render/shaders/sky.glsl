// Sun, sky, clouds and haze. Colours are linear.

uniform vec3 sun;       // The unit vector toward it.
uniform vec3 eye;       // In the world, but for a multiple of the patterns' period in x and y.
uniform float clarity;  // How many times further than usual one can see.

const vec3 zenith_colour = vec3(0.06, 0.19, 0.58);
const vec3 horizon_colour = vec3(0.62, 0.80, 1.08);

// Per metre, at the height of the eye. Blue scatters most.
const vec3 extinction = vec3(1.5e-5, 2.0e-5, 2.9e-5);
const float haze_thickness = 2200.0;

// Redder through the thicker air near the horizon.
vec3 sunlight() { return 3.6 * exp(-vec3(0.02, 0.075, 0.17) / max(sun.z, 0.06)); }

vec3 clear_sky(vec3 direction) {
  float height = max(direction.z, 0.0);
  vec3 colour = mix(zenith_colour, horizon_colour, exp(-height * 8.0));
  float nearness = max(dot(direction, sun) * 0.5 + 0.5, 0.0);
  float glow = 0.05 * pow(nearness, 3.0) * exp(-height * 3.0) + 0.16 * pow(nearness, 40.0);
  return colour + sunlight() * glow;
}

// Fair-weather clouds on one level, lit by how the noise falls toward the sun.
vec3 with_clouds(vec3 colour, vec3 direction, float pixel_angle) {
  float height = max(direction.z, 0.0) + 0.16;
  vec2 at = berm_skew * direction.xy / height;
  float footprint = pixel_angle / (height * height);
  float cover = berm_fractal(at + 3.0, 23.0, footprint).w;
  vec4 billows = berm_fractal(at, 5.0, footprint);
  float density = billows.x + 0.8 * cover - 0.13;
  float toward_sun = berm_fractal(at + berm_skew * sun.xy * 0.06, 5.0, 3.0 * footprint).x - billows.x;
  vec3 lit = sunlight() * 0.55 + 0.3 * horizon_colour;
  vec3 cloud = mix(lit, horizon_colour * 0.8, smoothstep(0.0, 0.6, density + 1.6 * toward_sun));
  return mix(colour, cloud, smoothstep(0.0, 0.32, density) * smoothstep(0.0, 0.1, direction.z) * 0.92);
}

vec3 sky(vec3 direction, float pixel_angle) {
  vec3 colour = clear_sky(direction);
  colour += sunlight() * 8.0 * smoothstep(0.99994, 0.99997, dot(direction, sun));
  // Where the data ends, one looks down into a deep haze.
  colour *= mix(vec3(1.0), vec3(0.16, 0.22, 0.28), 1.0 - exp(min(direction.z, 0.0) * 3.0));
  return with_clouds(colour, direction, pixel_angle);
}

// Haze that thickens downward, integrated along the line of sight.
vec3 through_haze(vec3 colour, vec3 direction, float distance) {
  float fall = clamp(-direction.z * distance / (haze_thickness * clarity), -8.0, 0.8);
  float density = abs(fall) < 0.01 ? 1.0 : (exp(fall) - 1.0) / fall;
  float path = distance / clarity;
  vec3 kept = exp(-extinction * path * density) * (1.0 - smoothstep(20e3, 60e3, path));
  return mix(clear_sky(direction), colour, kept);
}

// Narkowicz's fit of the ACES curve, and then sRGB's.
vec3 develop(vec3 light) {
  light *= 0.68;
  vec3 film = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
  return pow(clamp(film, 0.0, 1.0), vec3(1.0 / 2.2));
}
