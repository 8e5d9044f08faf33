// The shaders of each kind of part. They work in Berm's axes, and end with three.js's own tone
// mapping and fog, so that the terrain suits the rest of a scene.

import { groundCover, groundVertex, materials, patterns } from "../generated/shaders.js";

export interface Program {
  vertexShader: string;
  fragmentShader: string;
}

const varyings = /* glsl */ `
  varying vec3 site_offset, site_normal, from_eye;
`;

/** `place` sets `at` and `site_normal`, and `shade` sets `colour`. */
function program(parts: {
  both: string;
  vertex?: string;
  place: string;
  fragment?: string;
  shade: string;
}): Program {
  const vertexShader = /* glsl */ `
    #include <common>
    #include <fog_pars_vertex>
    #include <logdepthbuf_pars_vertex>
    ${varyings}
    ${parts.both}
    ${parts.vertex ?? ""}
    void main() {
      vec3 at = position;
      site_normal = vec3(0.0, 0.0, 1.0);
      ${parts.place}
      vec4 mvPosition = modelViewMatrix * vec4(at, 1.0);
      site_offset = at;
      from_eye = mvPosition.xyz * mat3(modelViewMatrix);
      gl_Position = projectionMatrix * mvPosition;
      #include <logdepthbuf_vertex>
      #include <fog_vertex>
    }`;
  const fragmentShader = /* glsl */ `
    #include <fog_pars_fragment>
    #include <logdepthbuf_pars_fragment>
    uniform vec3 origin, sun, sunlight, skylight;
    uniform float pixel_angle;
    ${varyings}
    ${parts.both}
    ${patterns}
    ${materials}
    ${parts.fragment ?? ""}

    BermSite site_here(vec3 normal) { return berm_site(origin, site_offset, normal, from_eye, pixel_angle); }

    // Light comes through what is leafy.
    vec4 lit(BermMaterial material, vec3 normal, float leafy) {
      vec3 facing = normalize(normal + material.bump);
      float direct = max(mix(dot(facing, sun), dot(facing, sun) * 0.5 + 0.22, leafy), 0.0);
      vec3 ambient = skylight * material.openness * (0.6 + 0.4 * facing.z) + sunlight * 0.06 * (1.15 - facing.z);
      float gloss = berm_gloss(facing, -normalize(from_eye), sun, material.roughness);
      return vec4((material.albedo + gloss) * sunlight * direct + material.albedo * ambient, 1.0);
    }

    void main() {
      vec4 colour;
      ${parts.shade}
      gl_FragColor = colour;
      #include <logdepthbuf_fragment>
      #include <tonemapping_fragment>
      #include <colorspace_fragment>
      #include <fog_fragment>
    }`;
  return { vertexShader, fragmentShader };
}

export const ground = program({
  both: "varying vec2 post; varying float has_data; uniform float inside;",
  vertex: `uniform sampler2D heights; uniform float spacing; uniform vec4 edges;\n${groundVertex}`,
  place: /* glsl */ `
    BermVertex vertex = berm_ground_vertex(heights, spacing, inside, edges, gl_VertexID);
    at = vertex.position;
    post = vertex.post;
    has_data = vertex.has_data;`,
  fragment: /* glsl */ `
    uniform sampler2D normals, classes, earthworks, holes, layers;
    uniform highp sampler2DArray paint;
    ${groundCover}`,
  shade: /* glsl */ `
    #ifdef HAS_HOLES
      if (berm_is_hole(holes, post, has_data)) discard;
    #endif
    BermCover cover = berm_ground_cover(classes, earthworks, layers, paint, berm_palette, post);
    BermSite site = site_here(berm_ground_normal(normals, post, inside));
    colour = lit(berm_material_at(site, cover.materials, cover.shares), site.normal, 0.0);`,
});

export const structure = program({
  both: "varying vec2 metres;",
  place: "site_normal = normal; metres = uv;",
  fragment: "uniform int kind;",
  shade: /* glsl */ `
    BermSite site = site_here(normalize(site_normal));
    colour = lit(berm_built(site, kind, metres), site.normal, 0.0);`,
});

/** An instance's rank comes as the red of its colour. Those that stay widen, to keep a wood dense. */
const instanced = {
  both: "varying vec3 tint; varying vec2 texel; uniform float leafy;",
  vertex: "attribute vec3 albedo; uniform float tile_share, thins; uniform vec2 range;",
  place: /* glsl */ `
    float away = length((modelViewMatrix * instanceMatrix[3]).xyz);
    float share = mix(1.0, min(tile_share, pow2(range.x / max(range.x, away))), thins);
    float is_shown = step(instanceColor.r, share * min(1.0, 5.0 * (1.0 - away / range.y)));
    at = (instanceMatrix * vec4(position * vec3(vec2(inversesqrt(share)), 1.0) * is_shown, 1.0)).xyz;
    mat3 axes = mat3(instanceMatrix);
    site_normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
    texel = uv;
    tint = sqrt(albedo) * mix(1.0, 0.87 + 0.26 * fract(normalize(axes[0]).x * 171.3), thins);`,
};

export const instance = program({
  ...instanced,
  shade: /* glsl */ `
    BermSite site = site_here(normalize(site_normal));
    colour = lit(berm_instanced(site, vec4(tint, leafy)), site.normal, leafy);`,
});

/** A model that the world has from its user. */
export const model = program({
  ...instanced,
  fragment:
    "uniform vec4 factor; uniform float roughness, cutoff; uniform sampler2D albedos, normals, surfaces;",
  shade: /* glsl */ `
    BermSite site = site_here(normalize(gl_FrontFacing ? site_normal : -site_normal));
    BermMaterial material = berm_modelled(site, texel, factor.rgb * tint * tint, roughness, albedos, normals, surfaces);
    if (berm_cut_out_alpha(albedos, texel) * factor.a < cutoff) discard;
    colour = lit(material, site.normal, leafy);`,
});

export const water = program({
  both: "varying vec3 own_flow;",
  vertex: "attribute vec3 flow;",
  place: "own_flow = flow;",
  fragment: "uniform float seconds;",
  shade: /* glsl */ `
    BermWater water = berm_water(site_here(site_normal), own_flow, seconds);
    vec3 normal = normalize(site_normal + water.bump), toward = normalize(from_eye);
    float mirror = 0.02 + 0.98 * pow(max(1.0 - abs(dot(toward, normal)), 0.0), 5.0);
    vec3 deep = vec3(0.004, 0.030, 0.040) * (sunlight * sun.z + skylight);
    vec3 glint = sunlight * pow(max(dot(reflect(toward, normal), sun), 0.0), 900.0);
    vec3 white = 0.5 * (sunlight * sun.z + skylight);
    colour = vec4(mix(mix(deep, skylight * 0.8, mirror) + glint, white, water.foam), mix(0.88, 1.0, mirror));`,
});

/** `look` is a vertex's layer of `tiles`, its glow, and the light that occlusion leaves it. */
export const block = program({
  both: "varying vec2 texel; varying vec3 own_look; varying vec4 own_tint;",
  vertex: "attribute vec3 look; attribute vec4 tint;",
  place: "site_normal = normal; texel = uv; own_look = look; own_tint = tint;",
  fragment: "uniform highp sampler2DArray tiles; uniform float least_alpha;",
  shade: /* glsl */ `
    vec4 surface = texture(tiles, vec3(texel, own_look.x)) * sRGBTransferEOTF(own_tint);
    if (surface.a < least_alpha) discard;
    vec3 light = lit(BermMaterial(surface.rgb * 0.55, vec3(0.0), 1.25, 1.0), normalize(site_normal), 0.0).rgb;
    colour = vec4(mix(light * own_look.z, surface.rgb * 2.0, own_look.y), surface.a);`,
});
