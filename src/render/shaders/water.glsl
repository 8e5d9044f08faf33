// The sea, which is a plane, and lakes, which were drawn. Both mirror whatever else is in the picture.

uniform sampler2D lake_depths;
uniform float sea_above_eye;  // In metres; very far below if there is no sea.

// Along the camera's axis; 0 if the ray meets no water.
float water_depth(vec3 ray, ivec2 pixel) {
  float lake = texelFetch(lake_depths, pixel, 0).r;
  float sea = sea_above_eye > -1e8 && sea_above_eye * ray.z > 0.0 ? sea_above_eye / ray.z : 0.0;
  return lake > 0.0 && (sea == 0.0 || lake < sea) ? lake : sea;
}

vec3 rippled_normal(vec3 from_eye) {
  vec2 at = eye.xy + from_eye.xy;
  float footprint = length(from_eye) * pixel_angle * 3.0;
  float breeze = 0.6 + berm_fractal(at, 900.0, footprint).x;
  vec2 slope = berm_fractal(at * vec2(1.0, 1.6), 23.0, footprint).yz * 0.035 * breeze;
  return normalize(vec3(-slope, 1.0));
}

// The pixel whose ground a ray from the water passes behind first; x is negative if there is none.
// `trust` falls to 0 as that goes beyond the edge of the picture.
ivec2 mirrored_pixel(vec3 from_eye, vec3 direction, out float trust) {
  trust = 0.0;
  vec2 size = vec2(textureSize(depths, 0));
  float clear = 0.0;
  float blocked = -1.0;
  float reach = 0.004 * length(from_eye);
  ivec2 found = ivec2(-1);
  for (int step = 0; step < 44; ++step) {
    reach = blocked < 0.0 ? reach * 1.25 : 0.5 * (clear + blocked);
    vec3 point = from_eye + direction * reach;
    float depth = dot(point, forward);
    vec2 at = vec2(dot(point, right) / dot(right, right), dot(point, up) / dot(up, up)) / depth;
    ivec2 pixel = ivec2(clamp(at * 0.5 + 0.5, 0.0, 0.9999) * size);
    float ground = texelFetch(depths, pixel, 0).r;
    if (depth > 0.0 && ground > 0.0 && ground < depth && ground > depth - 0.6 * reach - 2.0) {
      blocked = reach;
      found = pixel;
      trust = 1.0 - smoothstep(0.96, 1.12, max(abs(at.x), abs(at.y)));
    } else {
      clear = reach;
    }
  }
  return found;
}

// `bed` is the light from the ground below, which is `path` metres further on.
vec3 lit_water(vec3 from_eye, vec3 normal, vec3 bed, float path, vec3 mirrored) {
  vec3 direction = normalize(from_eye);
  float lit = sunshine(from_eye, vec3(0.0, 0.0, 1.0));
  vec3 deep = vec3(0.004, 0.030, 0.040) * (sunlight() * sun.z * lit + vec3(0.58, 0.76, 1.15));
  float depth = path * abs(direction.z);
  vec3 silt = mix(bed, dot(bed, vec3(0.3, 0.6, 0.1)) * vec3(1.0, 0.9, 0.65), 0.7);
  vec3 body = mix(deep, silt * 0.8, exp(-vec3(0.55, 0.20, 0.17) * 2.3 * depth));
  float mirror = 0.02 + 0.98 * pow(max(1.0 - abs(dot(direction, normal)), 0.0), 5.0);
  vec3 glint = sunlight() * lit * 1.5 * pow(max(dot(reflect(direction, normal), sun), 0.0), 900.0);
  return mix(bed, mix(body, mirrored, mirror) + glint, smoothstep(0.0, 0.06, depth));
}
