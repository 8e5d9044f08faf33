// The sea, which is a plane, and lakes and rivers, which were drawn. All mirror whatever else is in the picture.

uniform sampler2D lake_depths;
uniform sampler2D lake_flows;
uniform float sea_above_eye;  // In metres; very far below if there is no sea.

// Along the camera's axis; 0 if the ray meets no water.
float water_depth(vec3 ray, ivec2 pixel) {
  float lake = texelFetch(lake_depths, pixel, 0).r;
  float sea = sea_above_eye > -1e8 && sea_above_eye * ray.z > 0.0 ? sea_above_eye / ray.z : 0.0;
  return lake > 0.0 && (sea == 0.0 || lake < sea) ? lake : sea;
}

BermWater water_at(vec3 ray, float depth, ivec2 pixel, out bool flows) {
  vec3 flow = texelFetch(lake_flows, pixel, 0).xyz * 255.0;
  flow = texelFetch(lake_depths, pixel, 0).r == depth ? vec3(floor(flow.xy - 127.5) / 20.0, flow.z / 255.0) : vec3(0.0);
  flows = flow != vec3(0.0);
  BermSite site = berm_site(eye, ray * depth, vec3(0.0, 0.0, 1.0), ray * depth, pixel_angle);
  site.footprint = length(site.from_eye) * pixel_angle * 3.0;
  BermWater water = berm_water(site, flow, 0.0);
  float breeze = 0.55 + berm_fractal(site.position.xy, 900.0, site.footprint).x;
  return BermWater(water.bump * (flows ? 0.6 : breeze), water.foam);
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
vec3 lit_water(vec3 from_eye, vec3 normal, float foam, bool flows, vec3 bed, float path, vec3 mirrored) {
  vec3 direction = normalize(from_eye);
  float lit = sunshine(from_eye, vec3(0.0, 0.0, 1.0));
  vec3 deep = vec3(0.004, 0.030, 0.040) * (sunlight() * sun.z * lit + vec3(0.58, 0.76, 1.15));
  float depth = path * abs(direction.z);
  vec3 silt = mix(bed, dot(bed, vec3(0.3, 0.6, 0.1)) * vec3(1.0, 0.9, 0.65), 0.7);
  vec3 body = mix(deep, silt * 0.8, exp(-vec3(0.55, 0.20, 0.17) * 2.3 * depth));
  // A river is murkier, and its stones are dark with weed.
  if (flows) body = mix(deep * vec3(2.6, 0.9, 0.62), silt * 0.3, exp(-vec3(1.9, 1.3, 1.5) * depth));
  float mirror = 0.02 + 0.98 * pow(max(1.0 - abs(dot(direction, normal)), 0.0), 5.0);
  vec3 glint = sunlight() * lit * 1.5 * pow(max(dot(reflect(direction, normal), sun), 0.0), 900.0);
  vec3 white = 0.5 * (sunlight() * sun.z * lit + vec3(0.58, 0.76, 1.15));
  return mix(bed, mix(mix(body, mirrored, mirror) + glint, white, foam), smoothstep(0.0, 0.06, depth));
}
