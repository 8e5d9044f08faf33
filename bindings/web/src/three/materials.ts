import * as THREE from "three";

import type { Vec3 } from "../generated/values.js";
import type { Look } from "../look.js";
import * as programs from "./programs.js";

type Values = Record<string, unknown>;

export function dataTexture<Texture extends THREE.DataTexture | THREE.DataArrayTexture>(
  texture: Texture,
  settings: THREE.TextureParameters,
): Texture {
  texture.setValues(settings);
  texture.needsUpdate = true;
  return texture;
}

/** What all tiles share: one material for each kind of part, the grid, and the models. */
export class Materials {
  /** The uniforms that every material has. */
  readonly common = {
    origin: { value: [0, 0, 0] },
    sun: { value: new THREE.Vector3(-0.45, -0.6, 0.66).normalize() },
    sunlight: { value: new THREE.Color(3.5, 3.2, 2.8) },
    skylight: { value: new THREE.Color(0.5, 0.66, 1) },
    pixel_angle: { value: 0.001 },
    range: { value: [800, 6000] },
    berm_painted_woods_from: { value: 0 },
    berm_patterns: { value: null as THREE.Texture | null },
    palette: { value: null as THREE.Texture | null },
  };
  readonly #all: THREE.Material[] = [];

  // A shader that may discard is slower, so tiles with no holes have one that does not.
  readonly ground = this.#make(programs.ground);
  readonly groundWithHoles = this.#make(programs.ground, { defines: { HAS_HOLES: 1 } });
  readonly structure = this.#make(programs.structure);
  readonly instance = this.#make(programs.instance);
  readonly water = this.#make(programs.water, { transparent: true, side: THREE.DoubleSide });
  readonly block = this.#make(programs.block);
  readonly blendedBlock = this.#make(programs.block, { transparent: true, depthWrite: false });

  readonly grid = new THREE.BufferGeometry();
  /** These stand for the images that a tile lacks. */
  readonly blank = dataTexture(new THREE.DataTexture(new Uint8Array(1)), {
    format: THREE.RedFormat,
  });
  readonly blankLayers = dataTexture(new THREE.DataArrayTexture(new Uint8Array(1)), {
    format: THREE.RedFormat,
  });

  look: Look = {
    grid: new Uint16Array(),
    palette: new Uint8Array(),
    patterns: new Uint8Array(),
    structures: {},
    instances: [],
    blocks: [],
  };
  /** By type, and then by detail. */
  models: THREE.BufferGeometry[][] = [];

  setLook(look: Look): void {
    this.#disposeOfLook();
    this.look = look;
    if (!this.grid.index) this.grid.setIndex(new THREE.BufferAttribute(look.grid, 1));
    const side = Math.sqrt(look.patterns.length / 8);
    this.common.berm_patterns.value ??= dataTexture(
      new THREE.DataArrayTexture(look.patterns, side, side, 2),
      {
        wrapS: THREE.RepeatWrapping,
        wrapT: THREE.RepeatWrapping,
        magFilter: THREE.LinearFilter,
        minFilter: THREE.LinearMipmapLinearFilter,
        generateMipmaps: true,
      },
    );
    this.common.palette.value = dataTexture(
      new THREE.DataTexture(look.palette, look.palette.length / 12, 3),
      {},
    );
    this.models = look.instances.map(({ models }) =>
      models.map((model) =>
        geometryOf(model).setAttribute("albedo", new THREE.BufferAttribute(model.colours, 3)),
      ),
    );
  }

  dispose(): void {
    this.#disposeOfLook();
    this.common.berm_patterns.value?.dispose();
    for (const each of [...this.#all, this.grid, this.blank, this.blankLayers]) each.dispose();
  }

  #disposeOfLook(): void {
    this.common.palette.value?.dispose();
    for (const model of this.models.flat()) model.dispose();
  }

  #make(
    program: programs.Program,
    settings: THREE.ShaderMaterialParameters = {},
  ): THREE.ShaderMaterial {
    const uniforms = { ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog), ...this.common };
    const material = new THREE.ShaderMaterial({ ...program, uniforms, fog: true, ...settings });
    this.#all.push(material);
    return material;
  }
}

export function geometryOf(mesh: {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint16Array | Uint32Array;
}): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(mesh.indices, 1))
    .setAttribute("position", new THREE.BufferAttribute(mesh.positions, 3));
  if (mesh.normals.length > 0)
    geometry.setAttribute("normal", new THREE.BufferAttribute(mesh.normals, 3));
  return geometry;
}

/**
 * Puts a mesh at an origin, and has it give its own values to the material that it shares just
 * before it is drawn. That costs far less than a material for each.
 */
export function place<Mesh extends THREE.Mesh>(
  mesh: Mesh,
  origin: Vec3,
  values: Values = {},
): Mesh {
  const material = mesh.material as THREE.ShaderMaterial;
  // The shaders' patterns need small coordinates.
  values.origin = [origin[0] % 65536, origin[1] % 65536, origin[2]];
  for (const name in values) material.uniforms[name] ??= { value: values[name] };
  mesh.onBeforeRender = () => {
    for (const name in values) material.uniforms[name].value = values[name];
    material.uniformsNeedUpdate = true;
  };
  mesh.position.fromArray(origin);
  mesh.updateMatrix();
  mesh.matrixAutoUpdate = false;
  // Berm's own rays are exact, and three.js cannot see what the shaders do to the vertices.
  mesh.raycast = () => undefined;
  return mesh;
}
