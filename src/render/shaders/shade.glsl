// Lights the ground that a pixel sees.

const int cascade_count = 4;

uniform sampler2D depths;
uniform sampler2D normals;
uniform sampler2D surface_numbers;
uniform sampler2D surface_shares;

// The ray through a pixel is forward + right * x + up * y, where x and y run from -1 to 1.
uniform vec3 forward;
uniform vec3 right;
uniform vec3 up;
uniform float pixel_angle;

uniform sampler2DArrayShadow shadow_maps;
uniform mat4 to_shadow_map[cascade_count];
uniform vec4 shadow_texel_sizes;

uniform sampler2DArray relief_maps;
uniform vec4 relief_areas[cascade_count];
uniform vec4 relief_spacings;

// Jimenez's interleaved gradient noise: it differs as much as it can between neighbouring pixels.
float dither() { return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))); }

// 0 in shadow and 1 in the sun, from the finest map that holds the point.
float sunshine(vec3 from_eye, vec3 normal) {
  vec4 place = vec4(0.0, 0.0, 0.0, -1.0);
  float finest = 1e30;
  for (int map = 0; map < cascade_count; ++map) {
    float texel = shadow_texel_sizes[map];
    vec3 at = (to_shadow_map[map] * vec4(from_eye + normal * texel * 2.0, 1.0)).xyz;
    if (texel < finest && all(lessThan(abs(at - 0.5), vec3(0.497)))) {
      finest = texel;
      place = vec4(at, map);
    }
  }
  float turn = dither() * 6.2831853;
  vec2 arm = vec2(cos(turn), sin(turn)) * 1.3 / vec2(textureSize(shadow_maps, 0).xy);
  float lit = 0.0;
  for (int tap = 0; tap < 4; ++tap) {
    lit += texture(shadow_maps, vec4(place.xy + arm, place.w, place.z));
    arm = vec2(-arm.y, arm.x);
  }
  return place.w < 0.0 ? 1.0 : lit / 4.0;
}

// The channels of relief.hpp. Each map fades into the next coarser one toward its edge.
vec3 relief_at(vec2 from_eye) {
  vec3 relief = vec3(0.9, 0.5, 0.5);
  float size = float(textureSize(relief_maps, 0).x);
  for (int map = cascade_count - 1; map >= 0; --map) {
    vec4 area = relief_areas[map];
    vec2 inside = min(from_eye - area.xy, area.zw - from_eye) / (area.zw - area.xy);
    vec2 at = ((from_eye - area.xy) / relief_spacings[map] + 0.5) / size;
    float share = smoothstep(0.01, 0.09, min(inside.x, inside.y));
    relief = mix(relief, textureLod(relief_maps, vec3(at, map), 0.0).rgb, share);
  }
  return relief;
}

// `open` is the light that ambient occlusion leaves.
vec3 lit_block(vec3 from_eye, vec3 normal, vec3 albedo, float open, float glow) {
  float direct = max(dot(normal, sun), 0.0) * sunshine(from_eye, normal) * mix(open, 1.0, 0.6);
  vec3 skylight = vec3(0.66, 0.78, 1.05) * (0.72 + 0.28 * normal.z + 0.08 * normal.x);
  vec3 bounce = sunlight() * vec3(0.12, 0.11, 0.08) * (1.0 - normal.z);
  return albedo * mix(0.55 * (sunlight() * direct + (skylight + bounce) * open * 1.25), vec3(2.0), glow);
}

vec3 lit_ground(vec3 from_eye, ivec2 pixel) {
  vec4 kept = texelFetch(normals, pixel, 0);
  vec3 normal = normalize(kept.xyz * 2.0 - 1.0);
  vec4 numbers = texelFetch(surface_numbers, pixel, 0);
  vec4 shares = texelFetch(surface_shares, pixel, 0);
  if (kept.a > sees_block - 0.1) return lit_block(from_eye, normal, shares.rgb * shares.rgb, numbers.x, shares.a);
  vec3 relief = relief_at(from_eye.xy);
  BermSite site = berm_site(eye, from_eye, normal, from_eye, pixel_angle);
  site.hollows = relief.gb * 2.0 - 1.0;
  BermMaterial material = BermMaterial(shares.rgb * shares.rgb, vec3(0.0), 1.0, numbers.x);
  float leafy = numbers.y;
  bool is_instance = kept.a > sees_instance - 0.1;
  if (is_instance) {
    material = berm_instanced(site, shares);
    leafy = shares.a;
  } else if (kept.a < sees_ground + 0.1) {
    material = berm_material_at(site, numbers, shares);
    leafy = 0.0;
  }
  vec3 facing = normalize(normal + material.bump);

  float direct = max(dot(facing, sun), 0.0) * smoothstep(-0.02, 0.1, dot(normal, sun));
  // Light comes through leaves.
  direct = mix(direct, max(dot(facing, sun) * 0.62 + 0.3, 0.0), leafy);
  direct *= sunshine(from_eye, is_instance || leafy > 0.0 ? normalize(normal * 0.4 + sun) : normal);
  float open = relief.r * relief.r * material.openness;
  vec3 skylight = vec3(0.58, 0.76, 1.15) * open * (0.6 + 0.4 * facing.z);
  vec3 bounce = sunlight() * vec3(0.075, 0.075, 0.045) * (1.15 - relief.r * facing.z) *
                (0.7 - 0.5 * dot(facing.xy, sun.xy));
  float gloss = berm_gloss(facing, -normalize(from_eye), sun, material.roughness);
  return material.albedo * (sunlight() * direct + skylight + bounce) + sunlight() * direct * gloss;
}

vec3 ray_through(ivec2 pixel) {
  vec2 at = (vec2(pixel) + 0.5) / vec2(textureSize(depths, 0)) * 2.0 - 1.0;
  return forward + right * at.x + up * at.y;
}
