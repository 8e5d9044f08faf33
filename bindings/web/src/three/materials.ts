import * as THREE from "three";

import type { Image } from "../generated/values.js";
import type { Look } from "../look.js";
import { dataTexture, repeating } from "./meshes.js";
import { Models } from "./models.js";
import * as programs from "./programs.js";

function layersOf({ rgba, width, height, layers }: Image): THREE.Texture {
  return dataTexture(new THREE.DataArrayTexture(rgba, width, height, layers), repeating);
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
    seconds: { value: 0 },
    range: { value: [800, 6000] },
    berm_painted_woods_from: { value: 0 },
    berm_patterns: { value: null as THREE.Texture | null },
    berm_art: { value: null as THREE.Texture | null },
    berm_palette: { value: null as THREE.Texture | null },
  };
  readonly #all: THREE.Material[] = [];

  // A shader that may discard is slower, so tiles with no holes have one that does not.
  readonly ground = this.#make(programs.ground);
  readonly groundWithHoles = this.#make(programs.ground, { defines: { HAS_HOLES: 1 } });
  readonly structure = this.#make(programs.structure);
  readonly instance = this.#make(programs.instance);
  readonly model = this.#make(programs.model, { side: THREE.DoubleSide });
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

  look: Pick<Look, "instances" | "blocks"> = { instances: [], blocks: [] };
  models = new Models([], this);

  setLook(look: Look): void {
    this.#disposeOfLook();
    this.look = look;
    if (!this.grid.index) this.grid.setIndex(new THREE.BufferAttribute(look.grid, 1));
    if (look.patterns) this.common.berm_patterns.value = layersOf(look.patterns);
    this.common.berm_art.value = layersOf(look.art);
    this.common.berm_palette.value = dataTexture(
      new THREE.DataTexture(look.palette, look.palette.length / 12, 3),
      { type: THREE.FloatType },
    );
    this.models = new Models(look.instances, this);
  }

  dispose(): void {
    this.#disposeOfLook();
    this.common.berm_patterns.value?.dispose();
    for (const each of [...this.#all, this.grid, this.blank, this.blankLayers]) each.dispose();
  }

  #disposeOfLook(): void {
    this.common.berm_art.value?.dispose();
    this.common.berm_palette.value?.dispose();
    this.models.dispose();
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
