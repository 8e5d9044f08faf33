// What the ground, structures and instances look like. Make a BermSite, and give it to
// berm_material_at, berm_built, berm_instanced or berm_modelled. Include patterns.glsl first. GLSL 3.30 and GLSL ES 3.00.

// Both may be left at 0.
uniform float berm_painted_woods_from;  // Nearer than this, woods are made of instances.
uniform float berm_has_sea;  // 1 in real places, where level ground at zero is water.

struct BermSite {
  vec3 position;  // In metres, z up.
  vec3 fine;      // The same less multiples of 1,024 m, which a float holds closely enough for textures.
  vec3 normal;
  vec3 from_eye;
  float footprint;  // A pixel's width there, in metres.
  vec2 hollows;     // -1 on a rib and 1 in a gully; then -1 on a ridge and 1 in a valley. 0 if you do not know.
};

// The site is at `origin` plus `offset`. Take multiples of 65,536 m off the origin's x and y to keep them
// small. `pixel_angle` is in radians: 0.001 at 1080 lines and 60 degrees.
BermSite berm_site(vec3 origin, vec3 offset, vec3 normal, vec3 from_eye, float pixel_angle) {
  float away = length(from_eye);
  float slant = max(abs(dot(normal, from_eye)) / away, 0.03);
  vec3 fine = vec3(mod(origin.xy, 1024.0), origin.z) + offset;
  return BermSite(origin + offset, fine, normal, from_eye, away * pixel_angle / sqrt(slant), vec2(0.0));
}

struct BermMaterial {
  vec3 albedo;
  vec3 bump;       // Is added to the normal.
  float openness;  // How much of the sky's light reaches into it.
  float roughness;
};

// The noises that the materials share, by the size of their largest features.
struct BermGrain {
  vec4 region;  // A kilometre.
  vec4 field;   // Two hundred metres.
  vec4 clump;   // Thirty metres.
  vec4 sward;   // Five metres.
};

BermMaterial berm_blend(BermMaterial below, BermMaterial above, float share) {
  return BermMaterial(mix(below.albedo, above.albedo, share), mix(below.bump, above.bump, share),
                      mix(below.openness, above.openness, share), mix(below.roughness, above.roughness, share));
}

vec3 berm_tilt(vec2 slope) { return vec3(-slope, 0.0); }

// How much of a light a surface mirrors toward the eye, beside what it scatters. All are of unit length.
float berm_gloss(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
  float power = 2.0 / max(pow(roughness, 4.0), 0.002) - 2.0;
  float aligned = max(dot(normal, normalize(to_eye + to_light)), 1e-4);
  return 0.04 * (power + 2.0) / 8.0 * pow(aligned, power) * (1.0 - roughness * roughness);
}

// The rule for bare ground, as in Snapshot::read_materials: its share of snow, the share of the rest that is
// rock, and then that which is scree.
vec3 berm_bare_shares(float height, vec3 normal) {
  height -= texelFetch(berm_palette, ivec2(0, 0), 0).y;
  float slope = length(normal.xy) / max(normal.z, 0.001);
  float alpine = smoothstep(1500.0, 2700.0, height);
  return vec3(smoothstep(2080.0, 2880.0, height + 220.0 * normal.y - 650.0 * max(slope - 0.8, 0.0)),
              smoothstep(0.85, 1.6, slope + 0.5 * alpine),
              smoothstep(0.25, 1.15, 1.25 * alpine + 0.3 * (min(slope, 1.4) - 0.6)));
}

// Grass, gravel, rock and snow.
const vec4 berm_natural_materials = vec4(0.0, 5.0, 2.0, 4.0);

// The shares of those four, from berm_bare_shares and a BermCover. It takes them out of the cover's shares.
vec4 berm_natural_shares(vec3 bare, vec4 materials, inout vec4 shares) {
  float left = max(1.0 - dot(shares, vec4(1.0)), 0.0);
  float soft = left * (1.0 - bare.x) * (1.0 - bare.y);
  vec4 natural = vec4(soft * (1.0 - bare.z), soft * bare.z, left * (1.0 - bare.x) * bare.y, left * bare.x);
  // A steep cutting is rock.
  vec4 is_rock = vec4(equal(materials, vec4(2.0))) + vec4(equal(materials, vec4(10.0))) * bare.y;
  vec4 is_gravel = vec4(equal(materials, vec4(5.0)));
  vec4 is_snow = vec4(equal(materials, vec4(4.0)));
  natural += vec4(0.0, dot(shares, is_gravel), dot(shares, is_rock), dot(shares, is_snow));
  shares *= 1.0 - is_gravel - is_rock - is_snow;
  return natural;
}

// Breaks a share into patches by a noise. All stays all, and none stays none.
float berm_patchy(float share, float noise) {
  return smoothstep(0.38, 0.62, share + clamp(noise, -0.6, 0.6) * 1.5 * sqrt(share * (1.0 - share)));
}

// The buttresses, crags and beds of a cliff, which are too large for its texture. The albedo is a factor.
// It is seen from the side: the two upright projections are blended by the normal.
BermMaterial berm_cliff(BermSite site, BermGrain grain) {
  vec3 at = site.position;
  float east = smoothstep(0.3, 0.7, site.normal.x * site.normal.x / max(dot(site.normal.xy, site.normal.xy), 1e-6));
  float bed = at.z + 0.22 * at.x + 0.12 * at.y + 14.0 * grain.field.x;
  vec4 buttress = mix(berm_fractal(vec2(at.x, bed * 0.8), 1500.0, site.footprint),
                      berm_fractal(vec2(at.y, bed * 0.8), 1500.0, site.footprint), east);
  vec4 crag = mix(berm_fractal(vec2(at.x, bed * 0.7), 210.0, site.footprint),
                  berm_fractal(vec2(at.y, bed * 0.7), 210.0, site.footprint), east);
  float strata = berm_fractal(vec2(bed, 0.04 * (at.x - at.y)), 330.0, site.footprint).w;
  float warmth = clamp(0.45 + 0.9 * grain.region.x + 0.9 * strata, 0.0, 1.0);
  vec3 albedo = mix(vec3(0.7, 0.76, 0.87), vec3(1.28, 1.22, 1.1), warmth) * (1.0 + 0.7 * crag.x + 0.4 * strata + 0.5 * buttress.x);
  vec2 slope = (buttress.yz * 1.1 + crag.yz * 0.9) * smoothstep(0.0, 0.25, site.footprint + 0.06);
  return BermMaterial(albedo, -vec3(slope.x * (1.0 - east), slope.x * east, slope.y), 0.9 + 0.4 * crag.x, 1.0);
}

// A texture from above and, where the ground is steep, from the two sides. The openness is its height.
BermMaterial berm_textured(BermSite site, BermSwatch swatch) {
  vec3 weights = site.normal * site.normal * vec3(1.0, 1.0, 1.3);
  weights *= weights;
  weights *= weights;
  weights = max(weights / dot(weights, vec3(1.0)) - 0.15, vec3(0.0));
  weights /= dot(weights, vec3(1.0));
  BermMaterial sum = BermMaterial(vec3(0.0), vec3(0.0), 0.0, 0.0);
  for (int turn = 0; turn < 3; ++turn) {
    float weight = max(weights.x, max(weights.y, weights.z));
    if (weight <= 0.0) break;
    vec3 axis = weights.z == weight ? vec3(0.0, 0.0, 1.0) : (weights.y == weight ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0));
    weights *= 1.0 - axis;
    vec3 right = vec3(1.0 - axis.x, axis.x, 0.0);
    vec3 top = vec3(0.0, axis.z, 1.0 - axis.z);
    BermTexel texel = berm_texel(swatch, vec2(dot(site.fine, right), -dot(site.fine, top)), site.footprint * 0.8, true);
    sum = BermMaterial(sum.albedo + texel.albedo * weight, sum.bump + (right * texel.tilt.x + top * texel.tilt.y) * weight,
                       sum.openness + texel.height * weight, sum.roughness + texel.roughness * weight);
  }
  return sum;
}

// What varies in a material over more than a few metres. The albedo is a factor.
BermMaterial berm_variation(int material, BermSite site, BermGrain grain, BermMaterial cliff) {
  if (material == 2) return cliff;
  vec2 slope = grain.field.yz * 0.1 + grain.clump.yz * 0.22 + grain.sward.yz * 0.25;
  if (material == 4) return BermMaterial(vec3(1.0), berm_tilt(slope * 0.25), 1.0, 1.0);
  vec3 albedo = vec3(1.0 + 0.35 * grain.clump.w + 0.45 * grain.sward.x);
  if (material == 0) {
    // Lush in the valleys and hollows, and straw-coloured on ribs and high pastures.
    float height = site.position.z - texelFetch(berm_palette, ivec2(0, 0), 0).y;
    float dryness = smoothstep(1100.0, 2500.0, height) * 0.5 + 0.32 + 0.6 * grain.region.w + 0.7 * grain.field.w +
                    0.55 * grain.clump.x + 0.45 * grain.sward.w - dot(site.hollows, vec2(0.6, 0.3));
    albedo *= mix(vec3(0.64, 0.79, 0.8), vec3(1.46, 1.13, 1.5), clamp(dryness, 0.0, 1.0));
  }
  return BermMaterial(albedo, berm_tilt(slope), 1.0, 1.0);
}

// Far woods, where a world has no trees of its own or they are not drawn. Crowns come and go one at a time at
// a wood's edge. Close to, where they could not pass for trees, the wood is a heath.
BermMaterial berm_wooded(BermMaterial grass, BermSite site, BermGrain grain) {
  float height = site.position.z - texelFetch(berm_palette, ivec2(0, 0), 0).y;
  float slope = length(site.normal.xy) / max(site.normal.z, 0.05);
  float exposure = smoothstep(1550.0, 1950.0, height + 260.0 * grain.region.x + 170.0 * grain.field.x + 50.0 * grain.clump.x);
  float wooded = 1.3 * grain.region.w + 1.1 * grain.field.x + 0.3 * grain.clump.w + 0.6 * smoothstep(0.15, 0.65, slope) -
                 1.3 + smoothstep(0.02, 0.14, slope) - 0.9 * exposure - 0.5 * max(site.hollows.x - 0.2, 0.0);
  float density = smoothstep(-0.04, 0.2, wooded) *
                  smoothstep(berm_painted_woods_from * 0.8 - 1.0, berm_painted_woods_from, length(site.from_eye));
  if (density <= 0.0) return grass;
  float crown_size = 4.2;
  vec4 crown = berm_domes(site.position.xy, crown_size, site.footprint);
  float resolved = 1.0 - smoothstep(0.3, 1.2, site.footprint / crown_size);
  float share = mix(density, smoothstep(-0.06, 0.06, density * 1.12 - 0.06 - crown.w), resolved);
  vec3 albedo = mix(vec3(0.022, 0.046, 0.020), vec3(0.056, 0.080, 0.022),
                    clamp(0.35 + grain.field.x + 0.9 * (fract(crown.w * 7.0) - 0.5) * resolved, 0.0, 1.0));
  BermMaterial trees = BermMaterial(albedo * (0.6 + 1.2 * crown.x), berm_tilt(crown.yz * 0.9), 0.5 + crown.x, 1.0);
  BermMaterial heath = BermMaterial(grass.albedo * vec3(0.55, 0.6, 0.62) * (1.0 + 0.8 * grain.sward.x), grass.bump * 1.5, 0.9, 1.0);
  float far = smoothstep(0.3, 0.9, site.footprint);
  return berm_blend(grass, berm_blend(heath, trees, far), mix(density, share, far));
}

// The ground, under the materials and the shares of a BermCover. Where materials meet, each shows in patches,
// and the higher parts of its texture stand through the others.
BermMaterial berm_material_at(BermSite site, vec4 materials, vec4 shares) {
  vec2 at = site.position.xy;
  BermGrain grain = BermGrain(berm_fractal(berm_skew * at, 6500.0, site.footprint), berm_fractal(at * berm_skew, 730.0, site.footprint),
                              berm_fractal(at, 131.0, site.footprint), berm_fractal(at * berm_skew, 29.0, site.footprint));
  // The slopes of the turned patterns, turned back.
  grain.field.yz = berm_skew * grain.field.yz;
  grain.sward.yz = berm_skew * grain.sward.yz;
  float covered = dot(shares, vec4(1.0));

  // Scree runs down the gullies, rock stands out on the ribs, and snow lies longest in the hollows.
  vec3 bare = berm_bare_shares(site.position.z, site.normal);
  BermMaterial cliff = BermMaterial(vec3(1.0), vec3(0.0), 1.0, 1.0);
  if (bare.y > 0.0 || dot(shares, vec4(equal(materials, vec4(2.0)))) > 0.0) cliff = berm_cliff(site, grain);
  float ragged = 0.5 * grain.region.x + 0.35 * grain.field.x + 0.12 * grain.clump.x;
  bare = vec3(berm_patchy(bare.x, 0.5 * ragged + dot(site.hollows, vec2(0.9, 0.5)) + 0.5 * cliff.bump.z),
              berm_patchy(bare.y, 0.6 * grain.field.w + 0.5 * grain.clump.x + 0.2 * grain.sward.x - 0.6 * cliff.bump.z - 0.3 * site.hollows.x),
              berm_patchy(bare.z, ragged + 0.8 * site.hollows.x + 0.3 * grain.clump.w + 0.2 * grain.sward.w));
  vec4 natural = berm_natural_shares(bare, materials, shares);

  // Grass takes hold on the built-in batters: on most of an embankment, and on less of a cutting.
  float growth = 0.8 * grain.clump.x + 0.75 * grain.sward.w + 0.35 * grain.sward.x;
  vec4 overgrown = vec4(equal(materials, vec4(10.0))) * (berm_swatch(10).is_own ? 0.0 : clamp(0.56 + growth, 0.0, 1.0)) +
                   vec4(equal(materials, vec4(11.0))) * (berm_swatch(11).is_own ? 0.0 : clamp(0.76 + growth, 0.0, 1.0));
  natural.x += dot(shares, overgrown);
  shares *= 1.0 - overgrown;
  shares *= max(1.0 + 1.3 * (grain.sward.x * cos(materials * 2.4) + (grain.clump.w + 0.6 * grain.sward.w) * sin(materials * 2.4)), vec4(0.2));

  float sharpness = mix(6.0, 2.0, smoothstep(0.05, 1.5, site.footprint));
  BermMaterial ground = cliff;
  float total = 0.0;
  float least = 0.0;
  for (int turn = 0; turn < 4; ++turn) {
    vec4 most = max(natural, shares);
    float share = max(max(most.x, most.y), max(most.z, most.w));
    if (share <= least) break;
    least = max(least, share * mix(0.15, 0.4, (sharpness - 2.0) / 4.0));
    // The strongest that is left.
    vec4 slot = vec4(equal(most, vec4(share)));
    slot *= 1.0 - min(vec4(0.0, slot.x, slot.x + slot.y, slot.x + slot.y + slot.z), vec4(1.0));
    float is_natural = dot(slot, natural) == share ? 1.0 : 0.0;
    int material = int(dot(slot, mix(materials, berm_natural_materials, is_natural)) + 0.5);
    natural *= 1.0 - slot * is_natural;
    shares *= 1.0 - slot * (1.0 - is_natural);

    BermSwatch swatch = berm_swatch(material);
    BermMaterial near = berm_textured(site, swatch);
    BermMaterial far = berm_variation(material, site, grain, cliff);
    // A user's own colours are changed only enough to hide their repeats.
    vec3 factor = swatch.is_own ? mix(vec3(1.0), far.albedo, 0.45) : far.albedo;
    BermMaterial own = BermMaterial(near.albedo * factor, near.bump + far.bump, far.openness, near.roughness);
    if (material == 0 && (!swatch.is_own || berm_painted_woods_from > 0.0))
      own = berm_blend(berm_wooded(own, site, grain), own, smoothstep(0.0, 0.2, covered));
    float weight = pow((share - least) * (0.6 + near.openness), sharpness) + 1e-20;
    total += weight;
    ground = berm_blend(ground, own, weight / total);
  }
  float sea = berm_has_sea * step(abs(site.position.z), 0.2 + 0.02 * site.footprint) * step(0.9999, site.normal.z);
  return berm_blend(ground, BermMaterial(vec3(0.012, 0.055, 0.115), berm_tilt(grain.field.yz * 0.05), 1.0, 1.0), sea);
}

// The bump of a normal map that lies by `uv`. Call it from a fragment shader, outside any branch.
vec3 berm_bump_along(BermSite site, vec2 uv, vec2 tilt) {
  vec3 along_x = cross(dFdy(site.from_eye), site.normal);
  vec3 along_y = cross(site.normal, dFdx(site.from_eye));
  vec3 right = along_x * dFdx(uv.x) + along_y * dFdy(uv.x);
  vec3 down = along_x * dFdx(uv.y) + along_y * dFdy(uv.y);
  float hand = sign(dot(along_x, dFdx(site.from_eye)));
  return (right * tilt.x * inversesqrt(dot(right, right) + 1e-30) - down * tilt.y * inversesqrt(dot(down, down) + 1e-30)) * hand;
}

// A structure. `kind` is the number of its Structure::Material, and `uv` is that of its vertices.
BermMaterial berm_built(BermSite site, int kind, vec2 uv) {
  BermSwatch swatch = berm_swatch(berm_first_structure + kind);
  BermTexel texel = berm_texel(swatch, uv, site.footprint * 0.8, kind == 0);
  float stain = berm_fractal(uv * vec2(1.0, 0.3), 17.0, site.footprint).x * (swatch.is_own ? 0.15 : 0.35);
  return BermMaterial(texel.albedo * (1.0 + stain), berm_bump_along(site, uv, texel.tilt), 1.0, texel.roughness);
}

// A built-in model. The tint is the square root of its colour, with an alpha of 1 if it is leafy.
BermMaterial berm_instanced(BermSite site, vec4 tint) {
  vec2 at = site.position.xy + site.position.z * vec2(0.83, -0.61);
  vec4 mottle = berm_fractal(at, mix(9.0, 14.0, tint.a), site.footprint);
  float region = berm_fractal(site.position.xy * berm_skew, 730.0, site.footprint).x * tint.a;
  vec3 albedo = tint.rgb * tint.rgb * (1.0 + 0.7 * mottle.x) * (1.0 + vec3(0.9, 0.5, 0.1) * region);
  return BermMaterial(albedo, berm_tilt(mottle.yz * 0.35), 0.9, 1.0);
}

// A TexturedModel's alpha. Mipmaps would wear thin leaves away, so it is raised where they are in use.
float berm_cut_out_alpha(highp sampler2D albedos, vec2 uv) {
  vec2 texels = uv * vec2(textureSize(albedos, 0));
  float level = max(log2(max(length(dFdx(texels)), length(dFdy(texels)))), 0.0);
  return texture(albedos, uv).a * (1.0 + 0.22 * level);
}

// A TexturedModel. Its three images are plain RGBA8, not sRGB, with mipmaps; bind one texel of white for any
// that it lacks, or of (128, 128, 255) for the normals. `colour` is its material's times its vertex's.
BermMaterial berm_modelled(BermSite site, vec2 uv, vec3 colour, float roughness, highp sampler2D albedos,
                           highp sampler2D normals, highp sampler2D surfaces) {
  vec3 lean = texture(normals, uv).xyz * 2.0 - 1.0;
  return BermMaterial(berm_toned_down(colour * pow(texture(albedos, uv).rgb, vec3(2.2))),
                      berm_bump_along(site, uv, lean.xy / max(lean.z, 0.3)), 1.0, roughness * texture(surfaces, uv).g);
}

// The surface of water: the bump of its ripples, and its share of foam.
struct BermWater {
  vec3 bump;
  float foam;
};

// `flow` is that of a WaterMesh's vertices, or zero. Two copies of the ripples drift with it in turn, and each
// starts again while it is out of sight, so neither is ever stretched far.
BermWater berm_water(BermSite site, vec3 flow, float seconds) {
  vec2 at = site.position.xy;
  float speed = length(flow.xy);
  vec4 ripple = berm_fractal(at * vec2(1.0, 1.6) + 0.2 * seconds, 23.0, site.footprint) * 0.04;
  if (speed == 0.0) return BermWater(berm_tilt(ripple.yz), 0.0);
  float phase = fract(seconds * 0.7 + 0.25);
  vec4 eddy = mix(berm_fractal(at - flow.xy * phase / 0.7, 19.0, site.footprint * 0.3),
                  berm_fractal(at - flow.xy * fract(phase + 0.5) / 0.7, 19.0, site.footprint * 0.3), abs(2.0 * phase - 1.0));
  float froth = 1.3 * eddy.x + 0.9 * berm_fractal(at, 90.0, site.footprint * 0.3).w;
  float foam = smoothstep(0.1, 0.9, flow.z * 0.62 + froth * sqrt(flow.z));
  return BermWater(berm_tilt(ripple.yz + eddy.yz * (0.035 * speed + 0.3 * flow.z)), foam);
}
