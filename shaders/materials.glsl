// What the ground looks like, from its slope, height, hollowness, class and paint. Each material is laid
// over those before it. Fill in a BermSite, and give it to berm_material_at. Include patterns.glsl
// first. GLSL 3.30 and GLSL ES 3.00.

// All three may be left at 0.
uniform float berm_climate_lift;  // How far above the Alps' the tree and snow lines lie.
uniform float berm_painted_woods_from;  // Nearer than this, woods are made of instances.
uniform float berm_has_sea;  // 1 in real places, where level ground at zero is water.

struct BermSite {
  vec3 position;      // In metres, z up. Take multiples of 65,536 off x and y to keep them small.
  vec3 normal;
  float distance;     // From the eye.
  float footprint;    // A pixel's width there, in metres.
  float near_hollow;  // -1 on a rib, 1 in a gully, and 0 if you do not know.
  float far_hollow;   // -1 on a ridge, 1 in a valley.
  vec3 earthworks;    // These three are a BermCover. Shares of formation, cut and fill.
  vec4 coats;         // Shares of dirt, rock, sand and snow.
  vec4 tint;          // Of other paint and classes: the colour times the share, and the share.
};

struct BermMaterial {
  vec3 albedo;
  vec3 bump;       // Is added to the normal.
  float openness;  // How much of the sky's light reaches into it.
};

// The noises that the materials share, by the size of their largest features.
struct BermGrain {
  vec4 region;  // A kilometre.
  vec4 field;   // Two hundred metres.
  vec4 clump;   // Thirty metres.
  vec4 sward;   // Five metres.
  vec4 tuft;    // A metre.
};

const float berm_tree_line = 1800.0;
const float berm_snow_line = 2480.0;

BermMaterial berm_blend(BermMaterial below, BermMaterial above, float share) {
  return BermMaterial(mix(below.albedo, above.albedo, share), mix(below.bump, above.bump, share),
                  mix(below.openness, above.openness, share));
}

vec3 berm_tilt(vec2 slope) { return vec3(-slope, 0.0); }

// Lush in the valleys and hollows, and straw-coloured on ribs and high pastures.
BermMaterial berm_grass(BermSite site, BermGrain grain) {
  float dryness = smoothstep(1100.0, 2500.0, site.position.z - berm_climate_lift) * 0.5 + 0.32 + 0.6 * grain.region.w +
                  0.7 * grain.field.w + 0.55 * grain.clump.x + 0.3 * grain.sward.w - 0.6 * site.near_hollow -
                  0.3 * site.far_hollow;
  vec3 albedo = mix(vec3(0.066, 0.108, 0.030), vec3(0.170, 0.155, 0.064), clamp(dryness, 0.0, 1.0));
  albedo *= 1.0 + 0.4 * grain.clump.w + 0.5 * grain.sward.x + 0.45 * grain.tuft.x;
  vec2 slope = grain.field.yz * 0.1 + grain.clump.yz * 0.25 + grain.sward.yz * 0.3 + grain.tuft.yz * 0.3;
  return BermMaterial(albedo, berm_tilt(slope), 1.0);
}

// Seen from the side, since it is steep: the two upright projections are blended by the normal.
BermMaterial berm_rock(BermSite site, BermGrain grain) {
  vec3 at = site.position;
  float east = site.normal.x * site.normal.x / max(dot(site.normal.xy, site.normal.xy), 1e-6);
  east = smoothstep(0.3, 0.7, east);
  float bed = at.z + 0.22 * at.x + 0.12 * at.y + 14.0 * grain.field.x;
  vec4 buttress = mix(berm_fractal(vec2(at.x, bed * 0.8), 1500.0, site.footprint),
                      berm_fractal(vec2(at.y, bed * 0.8), 1500.0, site.footprint), east);
  vec4 crag = mix(berm_fractal(vec2(at.x, bed * 0.7), 210.0, site.footprint),
                  berm_fractal(vec2(at.y, bed * 0.7), 210.0, site.footprint), east);
  vec4 crack = mix(berm_fractal(vec2(at.x, bed * 1.5), 27.0, site.footprint),
                   berm_fractal(vec2(at.y, bed * 1.5), 27.0, site.footprint), east);
  float strata = berm_fractal(vec2(bed, 0.04 * (at.x - at.y)), 330.0, site.footprint).w;

  float warmth = clamp(0.45 + 0.9 * grain.region.x + 0.9 * strata, 0.0, 1.0);
  vec3 albedo = mix(vec3(0.105, 0.107, 0.112), vec3(0.205, 0.180, 0.145), warmth);
  albedo *= 1.0 + 0.8 * crag.x + 0.6 * crack.x + 0.4 * strata + 0.5 * buttress.x;
  vec2 slope = buttress.yz * 1.1 + crag.yz * 0.9 + crack.yz * 0.6;
  return BermMaterial(albedo, -vec3(slope.x * (1.0 - east), slope.x * east, slope.y), 0.9 + 0.4 * crag.x);
}

BermMaterial berm_stones(BermSite site, BermGrain grain, vec3 colour, float size) {
  vec4 stone = berm_domes(site.position.xy, size, site.footprint);
  float shade = (0.7 + 0.6 * stone.w) * (1.0 + 0.3 * grain.clump.w + 0.3 * grain.sward.w);
  return BermMaterial(colour * shade, berm_tilt(stone.yz * 0.45 + grain.clump.yz * 0.1), 0.8 + 0.5 * stone.x);
}

// Crowns come and go one at a time at a wood's edge. Close to, where they could not pass for trees,
// the wood is a heath.
BermMaterial berm_wood(BermMaterial below, BermSite site, BermGrain grain, float density) {
  const float crown_size = 4.2;
  vec4 crown = berm_domes(site.position.xy, crown_size, site.footprint);
  float resolved = 1.0 - smoothstep(0.3, 1.2, site.footprint / crown_size);
  float share = mix(density, smoothstep(-0.06, 0.06, density * 1.12 - 0.06 - crown.w), resolved);
  vec3 albedo = mix(vec3(0.022, 0.046, 0.020), vec3(0.056, 0.080, 0.022),
                    clamp(0.35 + grain.field.x + 0.9 * (fract(crown.w * 7.0) - 0.5) * resolved, 0.0, 1.0));
  BermMaterial trees = BermMaterial(albedo * (0.6 + 1.2 * crown.x), berm_tilt(crown.yz * 0.9), 0.5 + crown.x);
  BermMaterial heath = BermMaterial(vec3(0.045, 0.066, 0.024) * (1.0 + 1.3 * grain.sward.x), below.bump * 2.5, 0.9);
  float far = smoothstep(0.08, 0.5, site.footprint);
  return berm_blend(below, berm_blend(heath, trees, far), mix(density, share, far));
}

BermMaterial berm_snow(BermGrain grain) {
  return BermMaterial(vec3(0.80, 0.82, 0.86), berm_tilt(grain.field.yz * 0.06 + grain.clump.yz * 0.05 + grain.sward.yz * 0.04), 1.0);
}

BermMaterial berm_natural(BermSite site, BermGrain grain, BermMaterial cliff) {
  float height = site.position.z - berm_climate_lift;
  float slope = length(site.normal.xy) / max(site.normal.z, 0.05);
  float ragged = 260.0 * grain.region.x + 170.0 * grain.field.x + 50.0 * grain.clump.x;
  float alpine = smoothstep(berm_tree_line - 100.0, berm_snow_line, height + ragged);
  BermMaterial ground = berm_grass(site, grain);

  float shelter = 1.0 - smoothstep(berm_tree_line - 250.0, berm_tree_line + 150.0, height + ragged);
  float wooded = 1.3 * grain.region.w + 1.1 * grain.field.x + 0.3 * grain.clump.w +
                 0.6 * smoothstep(0.15, 0.65, slope) - 1.3 + smoothstep(0.02, 0.14, slope) - 0.9 * (1.0 - shelter) -
                 0.5 * max(site.near_hollow - 0.2, 0.0);
  float cleared = smoothstep(0.0, 0.2, dot(site.earthworks, vec3(1.0)) + dot(site.coats.xyz, vec3(1.0)) + site.tint.a);
  cleared = max(cleared, 1.0 - smoothstep(berm_painted_woods_from * 0.8 - 1.0, berm_painted_woods_from, site.distance));
  ground = berm_wood(ground, site, grain, smoothstep(-0.04, 0.2, wooded) * (1.0 - cleared));

  // Scree runs down the gullies, and spreads as plants give out.
  float loose = alpine * 1.25 + 0.9 * site.near_hollow * smoothstep(0.3, 0.7, slope) +
                0.25 * grain.clump.w + 0.3 * (slope - 0.6);
  ground = berm_blend(ground, berm_stones(site, grain, vec3(0.215, 0.205, 0.19), 0.9), smoothstep(0.55, 0.85, loose));

  float bare = slope + 0.5 * alpine - 0.45 * site.near_hollow * alpine + 0.45 * grain.field.w +
               0.35 * grain.clump.x + 0.1 * grain.tuft.x - 0.45 * cliff.bump.z;
  ground = berm_blend(ground, cliff, smoothstep(1.12, 1.34, bare));

  // Snow lies lowest in hollows and on north faces, and slides off what is steep.
  float cold = height + 0.6 * ragged + 520.0 * site.near_hollow + 300.0 * site.far_hollow +
               220.0 * site.normal.y - 650.0 * max(slope - 0.9 * cliff.bump.z - 0.8, 0.0);
  return berm_blend(ground, berm_snow(grain), smoothstep(berm_snow_line - 25.0, berm_snow_line + 25.0, cold));
}

BermMaterial berm_worked(BermMaterial ground, BermSite site, BermGrain grain) {
  float fray = 0.12 * grain.tuft.x + 0.15 * grain.sward.x;
  vec3 share = smoothstep(0.3, 0.6, site.earthworks + vec3(0.0, vec2(site.earthworks.x * 0.6 + fray)));
  share.yz *= smoothstep(0.0, 0.1, site.earthworks.yz);

  // A cutting shows the beds that it goes through.
  vec2 across = vec2(site.position.z, 0.03 * (site.position.x + site.position.y));
  vec4 beds = berm_fractal(across, 90.0, site.footprint);
  vec3 dug = mix(vec3(0.175, 0.112, 0.052), vec3(0.27, 0.215, 0.125), clamp(0.5 + 1.6 * beds.x, 0.0, 1.0));
  dug *= 1.0 + 0.4 * grain.clump.x + 0.5 * grain.sward.x + 0.3 * grain.tuft.w;
  BermMaterial cut = BermMaterial(dug, berm_tilt(grain.tuft.yz * 0.25 + grain.sward.yz * 0.45) - vec3(0.0, 0.0, beds.y * 0.3), 1.0);

  // Grass takes hold on an embankment in patches.
  float grown = smoothstep(-0.3, 0.7, grain.sward.w + grain.clump.x) * 0.5;
  BermMaterial fill = berm_blend(berm_stones(site, grain, vec3(0.19, 0.165, 0.11), 0.3), berm_grass(site, grain), grown);
  ground = berm_blend(ground, fill, share.z);
  ground = berm_blend(ground, cut, share.y);
  return berm_blend(ground, berm_stones(site, grain, vec3(0.085, 0.083, 0.088), 0.12), share.x);
}

// Thin paint shows in patches rather than as a wash. Each coat takes its share of what is left.
BermMaterial berm_painted(BermMaterial ground, BermSite site, BermGrain grain, BermMaterial cliff) {
  float patchy = 0.55 * grain.sward.x + 0.4 * grain.tuft.x + 0.35 * grain.clump.w;
  vec4 coats = site.coats;
  float total = dot(coats, vec4(1.0)) + site.tint.a;
  float mottle = 1.0 + 0.35 * grain.clump.x + 0.45 * grain.sward.w + 0.35 * grain.tuft.w;
  vec3 lumps = berm_tilt(grain.tuft.yz * 0.3 + grain.sward.yz * 0.25);

  BermMaterial paint = BermMaterial(site.tint.rgb / max(site.tint.a, 0.004) * mix(1.0, mottle, 0.6), lumps * 0.4, 1.0);
  float laid = site.tint.a + 1e-5;
  laid += coats.x;
  paint = berm_blend(paint, BermMaterial(vec3(0.135, 0.098, 0.058) * mottle, lumps, 1.0), coats.x / laid);
  laid += coats.y;
  paint = berm_blend(paint, cliff, coats.y / laid);
  laid += coats.z;
  paint = berm_blend(paint, BermMaterial(vec3(0.36, 0.285, 0.165) * mix(1.0, mottle, 0.3), lumps * 0.3, 1.0), coats.z / laid);
  laid += coats.w;
  paint = berm_blend(paint, berm_snow(grain), coats.w / laid);
  float cover = smoothstep(0.2, 0.8, total + patchy * 4.0 * total * (1.0 - total));
  return berm_blend(ground, paint, mix(total, cover, 0.75));
}

// `kind` is the number of a Structure::Material, and the tint is its berm::albedo_of.
BermMaterial berm_built(BermSite site, int kind) {
  vec3 at = site.position;
  vec2 along = normalize(vec2(-site.normal.y, site.normal.x) + vec2(1e-5, 0.0));
  // Upright faces are patterned by whichever axis they run along more.
  vec2 flat_at = abs(site.normal.z) > 0.7 ? at.xy : vec2(abs(along.x) > abs(along.y) ? at.x : at.y, at.z);
  vec4 stain = berm_fractal(flat_at * vec2(1.0, 0.3), 17.0, site.footprint);
  BermMaterial material = BermMaterial(site.tint.rgb * (1.0 + 0.35 * stain.x + 0.2 * berm_fractal(flat_at, 2.3, site.footprint).w), vec3(0.0), 1.0);
  if (kind == 0) {
    vec4 stone = berm_domes(at.xy, 0.07, site.footprint);
    material = BermMaterial(material.albedo * (0.6 + 0.8 * stone.w), berm_tilt(stone.yz * 0.5), 0.9);
  } else if (kind == 5) {
    vec2 block = vec2(flat_at.x / 1.3 + 0.5 * floor(flat_at.y / 0.55), flat_at.y / 0.55);
    vec2 to_joint = (0.5 - abs(fract(block) - 0.5)) * vec2(1.3, 0.55);
    float shade = 0.78 + 0.44 * fract(sin(dot(mod(floor(block), 97.0), vec2(12.9898, 78.233))) * 437.585);
    shade *= mix(0.55, 1.0, smoothstep(0.0, 0.04 + site.footprint, min(to_joint.x, to_joint.y)));
    material.albedo *= mix(shade, 0.92, smoothstep(0.1, 0.5, site.footprint));
  }
  return material;
}

// The tint is the square root of an instance's colour, with an alpha of 1 if it is leafy.
BermMaterial berm_instanced(BermSite site) {
  vec2 at = site.position.xy + site.position.z * vec2(0.83, -0.61);
  vec4 mottle = berm_fractal(at, mix(9.0, 14.0, site.tint.a), site.footprint);
  float region = berm_fractal(site.position.xy * berm_skew, 730.0, site.footprint).x * site.tint.a;
  vec3 albedo = site.tint.rgb * site.tint.rgb * (1.0 + 0.7 * mottle.x) * (1.0 + vec3(0.9, 0.5, 0.1) * region);
  return BermMaterial(albedo, berm_tilt(mottle.yz * 0.35), 0.9);
}

BermMaterial berm_material_at(BermSite site) {
  vec2 at = site.position.xy;
  BermGrain grain = BermGrain(berm_fractal(berm_skew * at, 5900.0, site.footprint), berm_fractal(at * berm_skew, 730.0, site.footprint),
                      berm_fractal(at, 131.0, site.footprint), berm_fractal(at * berm_skew, 29.0, site.footprint),
                      berm_fractal(berm_skew * at, 5.3, site.footprint));
  // The slopes of the turned patterns, turned back.
  grain.field.yz = berm_skew * grain.field.yz;
  grain.sward.yz = berm_skew * grain.sward.yz;
  grain.tuft.yz = grain.tuft.yz * berm_skew;

  BermMaterial cliff = berm_rock(site, grain);
  BermMaterial ground = berm_painted(berm_worked(berm_natural(site, grain, cliff), site, grain), site, grain, cliff);
  float sea = berm_has_sea * step(abs(site.position.z), 0.2 + 0.02 * site.footprint) * step(0.9999, site.normal.z);
  return berm_blend(ground, BermMaterial(vec3(0.012, 0.055, 0.115), berm_tilt(grain.field.yz * 0.05), 1.0), sea);
}
